import { expect, test } from "vitest";
import { z } from "zod";
import { Miss } from "./miss.ts";
import { Workspace } from "./workspace.ts";
import { readYaml, readYamlDocuments, toYaml } from "./yaml.ts";

const read = (text) => readYaml(Workspace.of({ "a.yml": text }), "a.yml", z.unknown());

test("reads anchors and merge keys, with a BOM and CRLF", () => {
  expect(read("\uFEFFa: &a {x: 1}\r\non:\r\n  <<: *a\r\n  20: no\r\n")).toEqual({
    a: { x: 1 },
    on: { x: 1, 20: "no" },
  });
});

test("reads what it writes, and skips empty documents", () => {
  const files = Workspace.of({ "a.yml": `---\n${toYaml({ a: "1" }, [2])}---\n` });
  expect(readYamlDocuments(files, "a.yml", z.unknown())).toEqual([{ a: "1" }, [2]]);
});

const doubling = Array.from({ length: 40 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`).join("\n");

test.each([
  ["a repeated key", "a: 1\na: 2", "at line 2 (DUPLICATE_KEY)"],
  ["deep flow nesting", "[".repeat(50_000), "nests over"],
  ["deep block nesting", "- ".repeat(50_000), "nests over"],
  ["aliases that double", `a0: &a0 [x]\n${doubling}`, "a.yml"],
  ["a circular alias", "a: &a [*a]", "expands too far"],
  ["nothing", "# only a comment", "0 YAML documents"],
])("misses on %s", (_, text, reason) => {
  expect(() => read(text)).toThrow(Miss);
  expect(() => read(text)).toThrow(reason);
});
