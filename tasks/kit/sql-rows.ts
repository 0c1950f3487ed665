import { allOrNothing, show } from "./judge.ts";
import type { SqlValue } from "./sqlite.ts";
import type { Judgement } from "./task.ts";

type Rows = readonly (readonly SqlValue[])[];

/** The rows that are missing or surplus, in any order, where `3` and `'3'` are alike and NULL is like nothing else. */
export function rowFaults(expected: Rows, found: Rows): string[] {
  const keyOf = (row: readonly SqlValue[]) =>
    JSON.stringify(row.map((value) => (value === null ? null : String(value))));
  const waiting = new Map<string, number>();
  for (const row of expected) waiting.set(keyOf(row), (waiting.get(keyOf(row)) ?? 0) + 1);
  const isUnmatched = (row: readonly SqlValue[]) => {
    const count = waiting.get(keyOf(row)) ?? 0;
    if (count > 0) waiting.set(keyOf(row), count - 1);
    return count === 0;
  };
  const surplus = found.filter(isUnmatched).map((row) => `${show(row)} does not belong`);
  const missing = expected.filter((row) => !isUnmatched(row)).map((row) => `${show(row)} is missing`);
  // One of each comes first, since a reason shows only a few.
  return [...missing.slice(0, 1), ...surplus, ...missing.slice(1)];
}

/** SQL that is wrong on one row of a test database is wrong, so there is no part credit. */
export const exactRows = (expected: Rows, found: Rows): Judgement =>
  allOrNothing(rowFaults(expected, found), `All ${expected.length} rows are right`);
