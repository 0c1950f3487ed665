import Papa from "papaparse";
import { listSome } from "./judge.ts";
import { Miss } from "./miss.ts";
import type { Workspace } from "./workspace.ts";

const MAX_ROWS = 50_000;
const HEADER_SEARCH_ROWS = 20;
const DELIMITERS = [",", ";", "\t", "|"];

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

/** The row among the first few, and the separator, that name the most of the wanted columns. */
function findHeader(text: string, wanted: readonly string[]) {
  let best = { delimiter: ",", row: 0, names: [] as string[], found: 0 };
  for (const delimiter of DELIMITERS) {
    const { data } = Papa.parse<string[]>(text, { delimiter, newline: "\n", preview: HEADER_SEARCH_ROWS });
    for (const [row, cells] of data.entries()) {
      const names = cells.map((name) => name.trim().toLowerCase());
      const found = wanted.filter((name) => names.includes(name)).length;
      if (found > best.found) best = { delimiter, row, names, found };
    }
  }
  return best;
}

/**
 * The named columns of each row, trimmed. The separator, a title, column order, header case, other columns and blank
 * rows do not matter.
 */
export function readCsv<const Column extends string>(
  files: Workspace,
  path: string,
  columns: readonly Column[],
): Record<Column, string>[] {
  const text = files.text(path);
  if (text.includes("\0")) throw new Miss(`${path} is not UTF-8 text`, "contract");
  const wanted = columns.map((column) => column.toLowerCase());
  const { delimiter, row: headerRow, names } = findHeader(text, wanted);
  const missing = columns.filter((column) => !names.includes(column.toLowerCase()));
  if (missing.length > 0) throw new Miss(`The header of ${path} lacks ${listSome(missing, 8)}`, "contract");
  const repeated = wanted.find((name) => names.indexOf(name) !== names.lastIndexOf(name));
  if (repeated) throw new Miss(`The header of ${path} has ${repeated} twice`, "contract");

  const { data, errors } = Papa.parse<string[]>(text.replace(/\n$/, ""), {
    delimiter,
    newline: "\n",
    preview: headerRow + MAX_ROWS + 2,
  });
  const badQuote = errors.find((error) => error.type === "Quotes");
  if (badQuote) throw new Miss(`${path} has a broken quote in row ${(badQuote.row ?? 0) + 1}`, "contract");
  const rows = data.slice(headerRow + 1);
  if (rows.length > MAX_ROWS) throw new Miss(`${path} has over ${MAX_ROWS} rows`, "contract");

  const places = columns.map((column) => [column, names.indexOf(column.toLowerCase())] as const);
  const recordOf = (row: string[]) => Object.fromEntries(places.map(([column, at]) => [column, row[at]?.trim() ?? ""]));
  return rows.filter((row) => row.some((cell) => cell.trim() !== "")).map(recordOf) as Record<Column, string>[];
}
