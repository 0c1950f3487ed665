import { toNumber } from "./judge.ts";
import { sum } from "./numbers.ts";
import type { CellValue } from "./xlsx.ts";

/** A spreadsheet's error value, such as `#N/A`, on its way up to the cell. */
export class FormulaError extends Error {}

/** Every argument is a block of rows, and a single value is a block of one. */
export type Block = CellValue[][];

export function single(block: Block | undefined): CellValue {
  if (block?.length !== 1 || block[0]?.length !== 1) throw new FormulaError("#VALUE!");
  return block[0][0] ?? null;
}

export function numberIn(block: Block | undefined): number {
  const value = single(block);
  const number = typeof value === "string" ? toNumber(value) : Number(value);
  if (Number.isNaN(number)) throw new FormulaError("#VALUE!");
  return number;
}

const textIn = (block: Block | undefined) => String(single(block) ?? "");
const numbersIn = (blocks: Block[]) => blocks.flat(2).filter((value) => typeof value === "number");

/** Numbers sort before text, and text before truth values. An empty cell is like the other side's blank. */
function compare(left: CellValue, right: CellValue): number {
  const blank = typeof (left ?? right) === "string" ? "" : 0;
  const [a = blank, b = blank] = [left, right].map((value) =>
    typeof value === "string" ? value.toLowerCase() : (value ?? blank),
  );
  const kinds = ["number", "string", "boolean"];
  return kinds.indexOf(typeof a) - kinds.indexOf(typeof b) || Number(a > b) - Number(a < b);
}

const COMPARISONS: Record<string, (order: number) => boolean> = {
  "<>": (order) => order !== 0,
  "<=": (order) => order <= 0,
  ">=": (order) => order >= 0,
  "=": (order) => order === 0,
  "<": (order) => order < 0,
  ">": (order) => order > 0,
};

/** A criterion such as `"North"` or `">=10"`. Wildcards are not supported. */
function meets(value: CellValue, criterion: string): boolean {
  const sign = Object.keys(COMPARISONS).find((each) => criterion.startsWith(each)) ?? "";
  const rest = criterion.slice(sign.length);
  const wanted = Number.isNaN(toNumber(rest)) ? rest : toNumber(rest);
  if (typeof (value ?? "") !== typeof wanted) return sign === "<>";
  return COMPARISONS[sign || "="]?.(compare(value, wanted)) ?? false;
}

/** The values whose places meet every pair of a range and a criterion. */
function where(values: Block | undefined, pairs: (Block | undefined)[]): CellValue[] {
  const tests = pairs.flatMap((range, at) =>
    at % 2 === 0 ? [{ cells: range?.flat() ?? [], criterion: textIn(pairs[at + 1]) }] : [],
  );
  return (values?.flat() ?? []).filter((_, at) =>
    tests.every(({ cells, criterion }) => at < cells.length && meets(cells[at] ?? null, criterion)),
  );
}

function lookUp([key, table = [], column, isSorted]: Block[]): CellValue {
  const wanted = single(key);
  const row =
    isSorted && numberIn(isSorted) === 0
      ? table.find(([first = null]) => first !== null && compare(first, wanted) === 0)
      : table.findLast(([first = null]) => typeof first === typeof wanted && compare(first, wanted) <= 0);
  const value = row?.[numberIn(column) - 1];
  if (value === undefined) throw new FormulaError(row ? "#REF!" : "#N/A");
  return value;
}

/** Halves go away from zero, judged at the 15 digits that a spreadsheet keeps. */
function round(value: number, digits: number): number {
  const scale = Number(`1e${Math.trunc(digits)}`);
  return (Math.sign(value) * Math.round(Number(Math.abs(value * scale).toPrecision(15)))) / scale;
}

function divide(dividend: number, divisor: number): number {
  if (divisor === 0) throw new FormulaError("#DIV/0!");
  return dividend / divisor;
}

const extreme = (pick: (a: number, b: number) => number) => (args: Block[]) => {
  const numbers = numbersIn(args);
  return numbers.reduce((a, b) => pick(a, b), numbers[0] ?? 0);
};

const FUNCTIONS: Record<string, (args: Block[]) => CellValue> = {
  "+": ([a, b]) => numberIn(a) + numberIn(b),
  "-": ([a, b]) => numberIn(a) - numberIn(b),
  "*": ([a, b]) => numberIn(a) * numberIn(b),
  "/": ([a, b]) => divide(numberIn(a), numberIn(b)),
  "&": ([a, b]) => (textIn(a) + textIn(b)).slice(0, 32_767),
  TRUE: () => true,
  FALSE: () => false,
  AND: (args) => args.flat(2).every(Boolean),
  OR: (args) => args.flat(2).some(Boolean),
  AVERAGE: (args) => divide(sum(numbersIn(args)), numbersIn(args).length),
  COUNT: (args) => numbersIn(args).length,
  COUNTIF: (args) => where(args[0], args).length,
  MAX: extreme(Math.max),
  MIN: extreme(Math.min),
  ROUND: ([value, digits]) => round(numberIn(value), numberIn(digits)),
  SUM: (args) => sum(numbersIn(args)),
  SUMIF: ([range, criterion, values = range]) => sum(numbersIn([[where(values, [range, criterion])]])),
  SUMIFS: ([values, ...pairs]) => sum(numbersIn([[where(values, pairs)]])),
  TRIM: ([text]) => textIn(text).split(" ").filter(Boolean).join(" "),
  VALUE: ([text]) => numberIn(text),
  VLOOKUP: lookUp,
};

/** The result of an operator or a function, or undefined if there is none of that name. */
export function apply(name: string, args: Block[]): CellValue | undefined {
  if (Object.hasOwn(COMPARISONS, name)) return COMPARISONS[name]?.(compare(single(args[0]), single(args[1])));
  return Object.hasOwn(FUNCTIONS, name) ? FUNCTIONS[name]?.(args) : undefined;
}
