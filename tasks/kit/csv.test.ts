import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readCsv, toCsv } from "./csv.ts";
import { Workspace } from "./workspace.ts";

const read = (content, columns = ["id", "items"]) => readCsv(Workspace.of({ "a.csv": content }), "a.csv", columns);

test.each([
  ["plain", "id,items\n1,a;b;c;d\n2,\n"],
  ["a BOM and CRLF", "\ufeffid,items\r\n1,a;b;c;d\r\n2,\r\n"],
  ["semicolons", 'id;items\n1;"a;b;c;d"\n2;\n'],
  ["tabs", "id\titems\n1\ta;b;c;d\n2\t"],
  ["a separator line", 'sep=;\nid;items\n1;"a;b;c;d"\n2;\n'],
  ["other columns, order and case", "Items,note,ID\na;b;c;d,x,1\n,y,2\n"],
  ["spaces, blank rows and a short row", "\n id , items \n,\n 1 , a;b;c;d \n\n2\n"],
  ["a title", "March answers\n\nid,items\n1,a;b;c;d\n2,\n"],
])("reads %s", (_, content) => {
  expect(read(content)).toEqual([
    { id: "1", items: "a;b;c;d" },
    { id: "2", items: "" },
  ]);
});

test("reads a single column whose values hold other separators", () => {
  expect(read("items\na;b\nc;d\n", ["items"])).toEqual([{ items: "a;b" }, { items: "c;d" }]);
});

test.each([
  ["", "The header of a.csv lacks id; items"],
  ["id;name\n1;x\n", "The header of a.csv lacks items"],
  ["id,items,items\n1,a,b\n", "The header of a.csv has items twice"],
  ['id,items\n1,a\n2,"b\n3,c\n', "a.csv has a broken quote in row 3"],
  [`id,items\n${"1,a\n".repeat(50_001)}`, "a.csv has over 50000 rows"],
  [`id,items\n${"\n".repeat(60_000)}1,a\n`, "a.csv has over 50000 rows"],
  [new Uint8Array([0xff, 0xfe, 0x69, 0, 0x64, 0]), "a.csv is not UTF-8 text"],
])("says why it refuses (%#)", (content, reason) => {
  expect(() => read(content)).toThrow(reason);
});

test("reads back whatever it writes", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a,;\t"\n é') }).map((value) => value.trim());
  const rows = fc.array(fc.record({ id: fc.nat().map(String), items: text }));
  const property = fc.property(rows, fc.constantFrom(",", ";", "\t"), (table, delimiter) => {
    expect(read(toCsv(["id", "items"], table, { delimiter }))).toEqual(table);
  });
  await fc.assert(property, { seed: 1 });
});
