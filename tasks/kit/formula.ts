import { addressOf, placeOf } from "./cells.ts";
import { apply, type Block, FormulaError, numberIn, single } from "./formula-functions.ts";
import { type Expression, parseFormula } from "./formula-parser.ts";
import { show } from "./judge.ts";
import { Miss } from "./miss.ts";
import type { CellValue, Workbook } from "./xlsx.ts";

/** Cells read and characters handled, over a calculator's life. */
const MAX_STEPS = 400_000;
const MAX_DEPTH = 300;

/** For a prompt. */
export const FORMULA_FUNCTIONS =
  "AND, AVERAGE, COUNT, COUNTIF, IF, MAX, MIN, OR, ROUND, SUM, SUMIF, SUMIFS, TRIM, VALUE and VLOOKUP";

/** Works out cells from their formulas, whatever results were saved. An error value comes back as its text. */
export function calculator(workbook: Workbook): (sheet: string, address: string) => CellValue {
  const sheets = new Map([...workbook].map(([name, cells]) => [name.toLowerCase(), cells]));
  const lastRows = new Map<string, number>();
  const results = new Map<string, CellValue>();
  let steps = 0;

  function spend(count: number): void {
    steps += count;
    if (steps > MAX_STEPS) throw new Miss(`The formulas take over ${MAX_STEPS} steps`);
  }

  function lastRowOf(sheet: string): number {
    const known = lastRows.get(sheet);
    const last =
      known ??
      [...(sheets.get(sheet)?.keys() ?? [])].reduce((most, address) => Math.max(most, placeOf(address)?.row ?? 0), 1);
    lastRows.set(sheet, last);
    return last;
  }

  function cellValue(sheet: string, address: string, depth: number): CellValue {
    const cells = sheets.get(sheet);
    if (!cells) throw new FormulaError("#REF!");
    const { value = null, formula } = cells.get(address) ?? {};
    const key = `${sheet}!${address}`;
    if (formula && !results.has(key)) {
      spend(formula.length);
      results.set(key, single(evaluate(parseFormula(formula), sheet, depth + 1)) ?? 0);
    }
    const result = formula ? (results.get(key) ?? null) : value;
    spend(typeof result === "string" ? 1 + (result.length >> 5) : 1);
    return result;
  }

  function evaluate(expression: Expression, sheet: string, depth: number): Block {
    if (depth > MAX_DEPTH) throw new Miss("The formulas are circular, or chained too deeply");
    if (expression.kind === "value") return [[expression.value]];
    if (expression.kind === "range") {
      const { from, to } = expression;
      const target = expression.sheet?.toLowerCase() ?? sheet;
      const rows = Math.max(1, Math.min(to.row, lastRowOf(target)) - from.row + 1);
      return Array.from({ length: rows }, (_, down) =>
        Array.from({ length: Math.max(1, to.column - from.column + 1) }, (_, across) =>
          cellValue(target, addressOf({ column: from.column + across, row: from.row + down }), depth),
        ),
      );
    }
    const inner = (argument: Expression | undefined) => (argument ? evaluate(argument, sheet, depth + 1) : [[false]]);
    const { name, args } = expression;
    if (name === "IF") return inner(args[numberIn(inner(args[0])) === 0 ? 2 : 1]);
    const result = apply(name, args.map(inner));
    if (result === undefined) throw new Miss(`${show(name)} is not among ${FORMULA_FUNCTIONS}`, "contract");
    return [[result]];
  }

  return (sheet, address) => {
    try {
      return cellValue(sheet.toLowerCase(), address, 0);
    } catch (error) {
      if (error instanceof FormulaError) return error.message;
      throw error;
    }
  };
}
