import { expect, test } from "vitest";
import { colourOf, contrast, declarationsOf } from "./css.ts";

test.each(["#639", "RebeccaPurple", "rgb(40%, 20%, 60%)", "RGB(102 51 153)", "hsl(270deg 50% 40%)"])(
  "%s is #663399",
  (text) => {
    expect(colourOf(text)).toBe("#663399ff");
  },
);

test.each(["add", "100", "none", "constructor", "rgb(", "color(1)", ""])("%j is no colour", (text) => {
  expect(colourOf(text)).toBeUndefined();
});

test("#767676 is the lightest grey that passes AA on white", () => {
  expect(contrast("#767676", "#fff")).toBeGreaterThan(4.5);
  expect(contrast("#777777", "#fff")).toBeLessThan(4.5);
});

test("declarations carry the rules around them", () => {
  expect(declarationsOf("@media print { a  b { COLOR: red; /* x */ } }", "a.css")).toEqual([
    { selector: "@media print a b", property: "color", value: "red" },
  ]);
});
