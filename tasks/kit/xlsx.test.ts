import { encodeText } from "@hb/schemas/bytes";
import { readZip, writeZip } from "@hb/schemas/zip";
import { expect, test } from "vitest";
import { calculator } from "./formula.ts";
import { Miss } from "./miss.ts";
import { Workspace } from "./workspace.ts";
import { readXlsx, sheetOf, writeXlsx } from "./xlsx.ts";

const read = (bytes) => readXlsx(Workspace.of({ "a.xlsx": bytes }), "a.xlsx");

test("reads back what it writes, and text stays text", () => {
  const rows = [
    [" <a> & b ", "=1+1", "007", null, true],
    [],
    [-1.5, { value: "x", formula: 'IF(A3<0,"x","y")' }, { value: null, formula: "A3" }],
  ];
  const workbook = new Map([
    ["Q1 & Q2", sheetOf(rows)],
    ["Empty", sheetOf([])],
  ]);
  expect(read(writeXlsx(workbook))).toEqual(workbook);
});

test("writes out shared formulas, and reads rich, inline and unaddressed cells", () => {
  const parts = readZip(writeXlsx(new Map([["S", sheetOf([])]])), "a.xlsx", { files: 20, unpackedBytes: 1e6 });
  const sheet = `<x:worksheet xmlns:x="urn:x"><x:sheetData>
    <x:row><x:c><x:f t="shared" si="0">$B1+B$1+LOG10(Z1)&amp;"A1"</x:f></x:c><x:c t="inlineStr"><x:is><x:r><x:t>a</x:t></x:r><x:r><x:t>b</x:t></x:r></x:is></x:c></x:row>
    <x:row r="3"><x:c r="B3"><x:f t="shared" si="0"/><x:v>2</x:v></x:c></x:row></x:sheetData></x:worksheet>`;
  const cells = read(writeZip({ ...Object.fromEntries(parts), "xl/worksheets/sheet1.xml": encodeText(sheet) })).get(
    "S",
  );
  expect(cells.get("B1")).toEqual({ value: "ab" });
  expect(cells.get("B3")).toEqual({ value: 2, formula: '$B3+C$1+LOG10(AA3)&"A1"' });
});

test("misses on a file that is no workbook", () => {
  expect(() => read("a,b\n")).toThrow(Miss);
  expect(() => read(writeZip({ "a.txt": encodeText("a") }))).toThrow(Miss);
});

const DATA = sheetOf([
  ["a", 1],
  ["b", 2],
  ["A", 4],
  ["a ", "8"],
]);
const work = (formula) =>
  calculator(
    new Map([
      ["S", sheetOf([[{ value: 99, formula }]])],
      ["My data", DATA],
    ]),
  )("S", "A1");

test.each([
  ["1+2*3-4/2-1", 4],
  ["-(1+1)*50%", -1],
  ["ROUND(1.005,2)+ROUND(-2.5,0)", 1.01 - 3],
  ["SUM('My data'!B:B)", 7],
  ["'My data'!B4*2", 16],
  ["'My data'!B4>100", true],
  [`SUMIF('My data'!A1:A4,"a",'My data'!$B$1:$B$4)`, 5],
  [`countif('My data'!B1:B4, ">=" & 2)`, 2],
  [`VLOOKUP("B",'My data'!A1:B4,2,FALSE)`, 2],
  [`VLOOKUP("c",'My data'!A1:B4,2,0)`, "#N/A"],
  ["IF(B9=0,1,1/0)", 1],
  ["Absent!A1", "#REF!"],
])("works out %s", (formula, value) => {
  expect(work(formula)).toBe(value);
});

test.each([
  ["A1+1", /circular/],
  ["SUM(1,", /cannot be read/],
  ["1 2", /cannot be read/],
  [`${"(".repeat(100)}1${")".repeat(100)}`, /cannot be read/],
  ["constructor(1)", /is not among/],
  [`SUM(${"'My data'!A:ZZZ,".repeat(10)}1)`, /steps/],
])("refuses a formula that it cannot work out (%#)", (formula, reason) => {
  expect(() => work(formula)).toThrow(reason);
});
