/** A spreadsheet cell's place. Both count from 1. */
export interface Place {
  column: number;
  row: number;
}

export const columnName = (column: number): string =>
  column <= 0 ? "" : columnName(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26));

export const addressOf = ({ column, row }: Place): string => `${columnName(column)}${row}`;

export const columnNumber = (name: string): number =>
  [...name.toUpperCase()].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);

/** The place of `B7` or `$B$7`. */
export function placeOf(address: string): Place | undefined {
  const [, column, row] = /^\$?([A-Z]{1,3})\$?(\d{1,7})$/i.exec(address) ?? [];
  return column && row ? { column: columnNumber(column), row: Number(row) } : undefined;
}

/** Quoted text and sheet names match first, so that what looks like an address inside them stays. */
const REFERENCE = /"[^"]*"|'[^']*'|(?<![\w.$])(\$?)([A-Z]{1,3})(\$?)(\d{1,7})(?![\w(!])/g;

/** The formula as it reads after it is copied from one cell to another. */
export const moveFormula = (formula: string, from: Place, to: Place): string =>
  formula.replace(REFERENCE, (whole, columnLock, column, rowLock, row) => {
    if (column === undefined) return whole;
    const movedColumn = columnLock ? column : columnName(columnNumber(column) + to.column - from.column);
    return `${columnLock}${movedColumn}${rowLock}${rowLock ? row : Number(row) + to.row - from.row}`;
  });
