import type { ComponentChildren } from "preact";
import type { Bound } from "../components/Fields.tsx";
import { useFirst } from "../components/Parts.tsx";
import { Score } from "../components/Score.tsx";
import { Scroller } from "../components/Table.tsx";
import { ScriptedTag, TrustLevel } from "../components/Trust.tsx";
import { compact, counted, day, decimal, dollars, duration, points } from "../lib/format.ts";
import { entryPage } from "../lib/links.ts";
import { CATEGORIES, entryName, keysOf, rankText, SIGNS, submitterName } from "../lib/words.ts";
import { categoryOf, type Row, SORTS, type SortName, sortOf } from "./view.ts";

const FIRST_ROWS = 100;

function Standing({ row }: { row: Row }) {
  if (row.kind === "calibration") return <ScriptedTag />;
  if (row.rank === null) {
    return (
      <span class="tag" title={row.unranked.map(({ message }) => message).join("; ")}>
        {row.unranked[0]?.code.replace("_", " ") ?? "unranked"}
      </span>
    );
  }
  return (
    <>
      <b>{row.rank}</b>
      <small title="The ranks that the intervals allow">{rankText(row)}</small>
    </>
  );
}

const CELLS: Record<SortName, (row: Row) => ComponentChildren> = {
  rank: (row) => <Standing row={row} />,
  harness: (row) => (
    <>
      <a href={entryPage(row.id)} aria-label={entryName(row)}>
        {row.harness.name}
      </a>
      <small>{[row.harness.version, row.settings].filter(Boolean).join(" · ")}</small>
    </>
  ),
  model: (row) => (
    <>
      <a href={entryPage(row.id)} tabIndex={-1}>
        {row.model.id}
      </a>
      <small>{row.rank === null ? `${row.model.provider} · ${counted(row.tasks, "task")}` : row.model.provider}</small>
    </>
  ),
  score: (row) => <Score estimate={row.shown} />,
  completion: (row) => points(row.completion),
  process: (row) => points(row.process),
  combined: (row) => points(row.combined),
  tokens: (row) => compact(row.tokens),
  turns: (row) => decimal(row.turns),
  time: (row) => duration(row.seconds),
  cost: (row) => dollars(row.costPerTask),
  trust: ({ submitter, flags }) => (
    <>
      <TrustLevel trust={submitter.trust} />
      {flags.length > 0 && (
        <span
          class="flag"
          role="img"
          aria-label={counted(flags.length, "integrity sign")}
          title={flags.map((flag) => SIGNS[flag]).join("\n")}
        >
          ⚑
        </span>
      )}
      <small>{submitterName(submitter)}</small>
    </>
  ),
  date: (row) => day(row.date),
};

export function BoardTable({ label, rows, params, setParams }: Bound & { label: string; rows: Row[] }) {
  const [shown, more] = useFirst(rows, FIRST_ROWS);
  const sort = sortOf(params);
  const category = categoryOf(params);
  const names = keysOf(SORTS);
  const reversed = sort.order === "ascending" ? "descending" : "ascending";
  return (
    <>
      <Scroller label={label}>
        <table class="board">
          <thead>
            <tr>
              {names.map((name) => (
                <th key={name} scope="col" class={`is-${name}`} aria-sort={name === sort.name ? sort.order : undefined}>
                  <button
                    type="button"
                    onClick={() => setParams({ sort: name, order: name === sort.name ? reversed : "" })}
                  >
                    {name === "score" && category ? `Score in ${CATEGORIES[category]}` : SORTS[name].title}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row) => (
              <tr key={row.id}>
                {names.map((name) => (
                  <td key={name} class={`is-${name}`}>
                    {CELLS[name](row)}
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
