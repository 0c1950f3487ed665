import { expect, test } from "vitest";
import { diffOf } from "./diff.ts";

const textOf = (before, after) => diffOf(before, after).map(({ text }) => text);

test.each([
  ["a\nb\n", "a\nc\n", ["@@ -1,2 +1,2 @@", " a", "-b", "+c"]],
  ["", "new\n", ["+new"]],
  ["old", "", ["-old"]],
  ["same\n", "same\n", []],
])("%j to %j", (before, after, lines) => {
  expect(textOf(before, after)).toEqual(lines);
});

test("a file with too many edits is shown as replaced, and loses no line", () => {
  const lines = (sign) => Array.from({ length: 20_000 }, (_, at) => `${sign}${at}`).join("\n");
  expect(textOf(lines("a"), lines("b")).join("\n")).toBe(`${lines("-a")}\n${lines("+b")}`);
});
