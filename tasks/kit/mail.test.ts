import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readEml, toEml } from "./mail.ts";
import { Miss } from "./miss.ts";

const mail = {
  id: "a1@one.example",
  from: { name: "Zoë Müller", address: "zoe@one.example" },
  to: [{ name: "Novak, Ada", address: "Ada@two.example" }],
  subject: "Café refit – the budget for the whole of next year",
  date: "2026-03-09T14:05:00+01:00",
  references: ["first@two.example", "second@two.example"],
  text: "Hello",
};

test("headers and attachments come back as they were written", async () => {
  const attachments = [{ name: "a.txt", type: "text/plain", content: "£5\n".repeat(40) }];
  const read = await readEml(toEml({ ...mail, attachments }), "It");
  expect(read).toMatchObject({ to: ["ada@two.example"], subject: mail.subject, inReplyTo: "second@two.example" });
  expect(read.attachments.map(({ name, bytes }) => [name, new TextDecoder().decode(bytes)])).toEqual([
    ["a.txt", attachments[0].content],
  ]);
});

test.each(["quoted-printable", "base64"])("any text survives %s, in lines of at most 76 characters", async (form) => {
  const texts = fc.string({ unit: fc.constantFrom("a", "=", " ", "é", "写", "\n", "word "), size: "medium" });
  await fc.assert(
    fc.asyncProperty(texts, async (middle) => {
      const raw = toEml({ ...mail, form, text: `<${middle}>` });
      expect((await readEml(raw, "It")).text.trimEnd()).toBe(`<${middle}>`);
      expect(raw.split("\r\n").filter((line) => line.length > 76)).toEqual([]);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("recipients in a group or in Bcc are seen", async () => {
  const read = await readEml("To: team: a@x.example, B <b@x.example>;\nBcc: c@x.example\n\nHi", "It");
  expect([read.to, read.bcc]).toEqual([["a@x.example", "b@x.example"], ["c@x.example"]]);
});

test("a message that nests too deeply is a miss", async () => {
  const nested = Array.from(
    { length: 30 },
    (_, at) => `Content-Type: multipart/mixed; boundary=b${at}x\n\n--b${at}x\n`,
  );
  await expect(readEml(nested.join(""), "It")).rejects.toThrow(Miss);
});
