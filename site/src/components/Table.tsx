import type { ComponentChildren } from "preact";
import { useFirst } from "./Parts.tsx";

export interface Column<Row> {
  title: string;
  cell(row: Row): ComponentChildren;
  /** `number` aligns digits, `wide` takes the spare room, and `minor` is left out on a phone. */
  class?: string;
}

/** A box that scrolls sideways, by keyboard too, when its table is wider than the page. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling box must take the focus to be scrolled by keyboard.
    <section class="scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  first?: number;
}

export function Table<Row>({ label, columns, rows, first = 120 }: TableProps<Row>) {
  const [shown, more] = useFirst(rows, first);
  return (
    <>
      <Scroller label={label}>
        <table>
          <thead>
            <tr>
              {columns.map((column) => (
                <th key={column.title} scope="col" class={column.class}>
                  {column.title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row, index) => (
              <tr key={index}>
                {columns.map((column) => (
                  <td key={column.title} class={column.class}>
                    {column.cell(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {more}
    </>
  );
}
