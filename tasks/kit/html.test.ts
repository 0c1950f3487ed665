import { expect, test } from "vitest";
import { readHtml } from "./html.ts";
import { Workspace } from "./workspace.ts";
import { descendantsOf, textOf } from "./xml.ts";

const read = (html) => readHtml(Workspace.of({ "a.html": html }), "a.html");

test("tags are closed as a browser closes them", () => {
  expect(descendantsOf(read("<p>One &amp; two<P>Three"), "p").map(textOf)).toEqual(["One & two", "Three"]);
});

test("deep nesting, and formatting that multiplies, are refused", () => {
  expect(() => read("<div>".repeat(5000))).toThrow("100 levels");
  const unclosed = Array.from({ length: 90 }, (_, at) => `<b id=${at}>`).join("");
  expect(() => read(`<p>${unclosed}${"<p>x".repeat(5000)}`)).toThrow("10000 elements");
});
