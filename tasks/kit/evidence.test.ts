import { expect, test } from "vitest";
import { citedPaths, quoteFault } from "./evidence.ts";
import { Workspace } from "./workspace.ts";

const sentence = "The buyer’s notice period is 45 days – no less.";
const text = `We once asked for 45 days to pay. ${sentence.replace("period ", "period\n")} ${"More follows. ".repeat(30)}`;
const sources = Workspace.of({ "docs/A-1.md": text, "docs/A-2.md": sentence });
const fault = (quote, source = "A-1") =>
  quoteFault(sources, { source, quote }, [{ path: "docs/A-1.md", sentence, key: "45 days" }]);

test.each([
  sentence,
  `"The buyer's  notice period is 45 days - no less"`,
  "...notice period is 45 days",
  `to pay. ${sentence} More follows.`,
])("accepts %s", (quote) => expect(fault(quote, "./docs/a-1.md")).toBeNull());

test.each([
  ["the whole source", text, "over 300"],
  ["the figure alone", "45 days", "not a sentence"],
  ["a paraphrase", "The notice period is 45 days", "is not in"],
  ["the same figure elsewhere", "We once asked for 45 days to pay.", "not the sentence"],
  ["the sentence without its figure", "The buyer's notice period is", "not the sentence"],
])("refuses %s", (_, quote, reason) => expect(fault(quote)).toContain(reason));

test("refuses the right words from another source", () => expect(fault(sentence, "A-2")).toContain("docs/A-1.md"));

test("finds the files that names stand for", () =>
  expect(citedPaths(sources, "docs/", ["[a-2]", "A-9"])).toEqual(["docs/A-2.md"]));
