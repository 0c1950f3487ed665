import { expect, test } from "vitest";
import { escapeValue, readVcards, toVcard } from "./vcard.ts";
import { Workspace } from "./workspace.ts";

const read = (text) => readVcards(Workspace.of({ "a.vcf": text }), "a.vcf").map((card) => Object.fromEntries(card));

test.each(["3.0", "4.0"])("a lone %s card is read through folds, escapes and groups", (version) => {
  const note = `Zoë; of Fish, Chips & Co\n${"and more ".repeat(20)}end`;
  const text = toVcard(version, [
    "FN:Zoë",
    "item1.EMAIL:a@x.example",
    "EMAIL:b@x.example",
    `NOTE:${escapeValue(note)}`,
  ]);
  expect(text).toContain("\r\n ");
  expect(read(text)).toEqual([
    { version: [version], fn: ["Zoë"], email: ["a@x.example", "b@x.example"], note: [note] },
  ]);
});

test("blank lines between cards, and a mix of versions, do not matter", () => {
  const text = [toVcard("4.0", ["FN:A"]), toVcard("3.0", ["FN:B"])].join("\n");
  expect(read(text).map((card) => card.fn)).toEqual([["A"], ["B"]]);
});

test("what is not a vCard is a miss that names the file", () => {
  expect(() => read("BEGIN:VCARD\nFN:A\n")).toThrow("a.vcf is not valid vCard 3.0 or 4.0");
  expect(() => read("BEGIN:VCALENDAR\nEND:VCALENDAR\n")).toThrow("a.vcf holds more than vCards");
});
