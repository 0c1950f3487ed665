import { z } from "zod";
import { sameRows, show, tally } from "./judge.ts";
import type { Judgement } from "./task.ts";
import type { Workspace } from "./workspace.ts";

/** Any JSON value as trimmed text. What is absent or not a scalar is empty, so that it costs only its own item. */
export const LooseText = z
  .union([z.string(), z.number(), z.boolean()])
  .transform((value) => String(value).trim())
  .catch("");

export const LooseList = z.array(LooseText).catch([]);

/** An id or a word from a fixed list, however it was cased or joined: `Not met` is `not_met`. */
export const label = (text: string): string =>
  text
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, "_");

/** The items of `{"<key>": [...]}`, or of a bare list. An item that is no object has every field empty. */
export function readItems<Item extends z.ZodType>(files: Workspace, path: string, key: string, item: Item) {
  const list = z.array(z.unknown());
  const wrapped = z.preprocess((value) => (Array.isArray(value) ? { [key]: value } : value), z.object({ [key]: list }));
  return (files.json(path, wrapped)[key] ?? []).map((value): z.output<Item> => {
    const result = item.safeParse(value);
    return result.success ? result.data : item.parse({});
  });
}

/** Tallies one group of a table's rows, so that a trap can be a check of its own. Other groups' rows are left alone. */
export function sameGroup<Expected extends { id: string }, Given extends { id: string }>(
  items: string,
  group: readonly Expected[],
  given: readonly Given[],
  differs: (given: Given, expected: Expected) => string | null,
): Judgement {
  const expected = new Map(group.map((row) => [label(row.id), row]));
  const key = (row: Given) => label(row.id);
  return sameRows({ items, expected, given: given.filter((row) => expected.has(key(row))), key, differs });
}

/** Null where the two are the same label, else what was expected and found. */
export const labelFault = (field: string, given: string, expected: string): string | null =>
  label(given) === label(expected) ? null : `expected ${field} ${show(expected)}, found ${show(given)}`;

/** Like `sameSet`, for ids in any case. */
export function sameIds(items: string, expected: readonly string[], given: readonly string[]): Judgement {
  const [wanted, found] = [new Set(expected.map(label)), new Set(given.map(label))];
  const missing = expected.filter((id) => !found.has(label(id))).map((id) => `${id} is missing`);
  const surplus = given.filter((id) => !wanted.has(label(id))).map((id) => `${show(id)} does not belong`);
  return tally(wanted.size, [...missing, ...surplus], items);
}
