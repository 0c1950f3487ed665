import { columnNumber, type Place, placeOf } from "./cells.ts";
import { show } from "./judge.ts";
import { Miss } from "./miss.ts";

/** Excel's own limits are 8,192 characters and 64 levels. */
const MAX_LENGTH = 8192;
const MAX_NESTING = 64;
const LAST_ROW = 1_048_576;

export type Expression =
  | { kind: "value"; value: string | number | boolean }
  | { kind: "range"; sheet: string | undefined; from: Place; to: Place }
  /** An operator is a call too, named by its sign. */
  | { kind: "call"; name: string; args: Expression[] };

const SHEET = /(?:'(?<quoted>(?:[^']|'')+)'|(?<bare>[A-Z_][\w.]*))!/;
const AREA = /(?<area>\$?[A-Z]{1,3}\$?\d+(?::\$?[A-Z]{1,3}\$?\d+)?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3})(?![\w(])/;
const OTHERS =
  /(?<number>(?:\d+(?:\.\d*)?|\.\d+)(?:E[+-]?\d+)?)|"(?<text>(?:[^"]|"")*)"|(?<name>[A-Z_][\w.]*)|(?<sign><>|<=|>=|[-+*/&=<>(),%])/;
const PRECEDENCE = [["=", "<>", "<", "<=", ">", ">="], ["&"], ["+", "-"], ["*", "/"]];

function rangeOf(area: string, sheet: string | undefined): Expression {
  const [first = "", last = first] = area.split(":");
  const corner = (address: string, row: number) =>
    placeOf(address) ?? { column: columnNumber(address.replace("$", "")), row };
  return { kind: "range", sheet, from: corner(first, 1), to: corner(last, LAST_ROW) };
}

/** Parses a formula, given without its `=`. */
export function parseFormula(formula: string): Expression {
  const unreadable = () => new Miss(`The formula ${show(formula)} cannot be read`, "contract");
  const source = formula.trim();
  if (source.length > MAX_LENGTH) throw unreadable();
  const matches = [
    ...source.matchAll(new RegExp(`\\s*(?:(?:${SHEET.source})?${AREA.source}|${OTHERS.source})`, "giy")),
  ];
  if (matches.reduce((length, [text]) => length + text.length, 0) < source.length) throw unreadable();
  const tokens = matches.map((match) => match.groups ?? {}).reverse();

  const take = (...signs: string[]) => (signs.includes(tokens.at(-1)?.sign ?? "") ? tokens.pop()?.sign : undefined);
  const call = (name: string, ...args: Expression[]): Expression => ({ kind: "call", name, args });

  function listUpToBracket(depth: number): Expression[] {
    const items: Expression[] = [];
    if (take(")")) return items;
    do items.push(operation(0, depth + 1));
    while (take(","));
    if (!take(")")) throw unreadable();
    return items;
  }

  function operand(depth: number): Expression {
    if (depth > MAX_NESTING) throw unreadable();
    const { area, quoted, bare, number, text, name, sign } = tokens.pop() ?? {};
    if (area) return rangeOf(area, quoted?.replaceAll("''", "'") ?? bare);
    if (number) return { kind: "value", value: Number(number) };
    if (text !== undefined) return { kind: "value", value: text.replaceAll('""', '"') };
    if (name) return call(name.toUpperCase(), ...(take("(") ? listUpToBracket(depth) : []));
    if (sign === "-" || sign === "+") return call(sign, { kind: "value", value: 0 }, operand(depth + 1));
    const [inner, surplus] = sign === "(" ? listUpToBracket(depth) : [];
    if (!inner || surplus) throw unreadable();
    return inner;
  }

  function operation(level: number, depth: number): Expression {
    const signs = PRECEDENCE[level];
    if (!signs) {
      const value = operand(depth);
      return take("%") ? call("/", value, { kind: "value", value: 100 }) : value;
    }
    let left = operation(level + 1, depth);
    for (let sign = take(...signs); sign; sign = take(...signs)) left = call(sign, left, operation(level + 1, depth));
    return left;
  }

  const expression = operation(0, 0);
  if (tokens.length > 0) throw unreadable();
  return expression;
}
