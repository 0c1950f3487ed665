import Papa from "papaparse";
import { listSome } from "./judge.ts";
import { Miss } from "./miss.ts";
import type { Workspace } from "./workspace.ts";

const MAX_ROWS = 50_000;

export type Cell = string | number | boolean | null;

/** CSV text with a header row and a final line end. */
export function toCsv<Column extends string>(
  columns: readonly Column[],
  rows: readonly Record<Column, Cell>[],
  { newline = "\n", ...form }: { newline?: string; delimiter?: string; quotes?: boolean } = {},
): string {
  const lines = [[...columns], ...rows.map((row) => columns.map((column) => row[column]))];
  return Papa.unparse(lines, { newline, ...form }) + newline;
}

/** The named columns of each row, trimmed. Column order, header case, other columns and blank rows do not matter. */
export function readCsv<const Column extends string>(
  files: Workspace,
  path: string,
  columns: readonly Column[],
): Record<Column, string>[] {
  const { data, errors } = Papa.parse<string[]>(files.text(path), {
    delimitersToGuess: [",", ";", "\t"],
    skipEmptyLines: "greedy",
    preview: MAX_ROWS + 2,
  });
  const badQuote = errors.find((error) => error.type === "Quotes");
  if (badQuote) throw new Miss(`${path} has a broken quote in row ${(badQuote.row ?? 0) + 1}`, "contract");
  const [header = [], ...rows] = data;
  if (rows.length > MAX_ROWS) throw new Miss(`${path} has over ${MAX_ROWS} rows`, "contract");

  const names = header.map((name) => name.trim().toLowerCase());
  const places = columns.map((column) => [column, names.indexOf(column.toLowerCase())] as const);
  const missing = places.filter(([, place]) => place < 0).map(([column]) => column);
  if (missing.length > 0) throw new Miss(`The header of ${path} lacks ${listSome(missing, 8)}`, "contract");
  return rows.map(
    (row) =>
      Object.fromEntries(places.map(([column, place]) => [column, row[place]?.trim() ?? ""])) as Record<Column, string>,
  );
}
