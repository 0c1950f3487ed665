import type { Entry, EntryComparison, EntryRow, Leaderboard } from "@hb/schemas/api/entries";
import { Await } from "../components/Await.tsx";
import { BeFirst } from "../components/BeFirst.tsx";
import { type Option, Select } from "../components/Fields.tsx";
import { getJson, getLeaderboard } from "../lib/api.ts";
import { points } from "../lib/format.ts";
import { readParams, useParams } from "../lib/hooks.ts";
import { path } from "../lib/links.ts";
import { entryName, submitterName } from "../lib/words.ts";
import { Difference } from "./Difference.tsx";

function optionOf(row: EntryRow): Option {
  const standing = row.kind === "calibration" ? "scripted" : row.rank === null ? "unranked" : `rank ${row.rank}`;
  const parts = [
    entryName(row),
    `${points(row.score)}, ${standing}`,
    row.harness.version,
    row.settings,
    submitterName(row.submitter),
  ];
  return [row.id, parts.filter(Boolean).join(" · ")];
}

function Chooser({ board }: { board: Leaderboard }) {
  const [params, setParams] = useParams();
  const { a, b } = params;
  const shared = { params, setParams, none: "Choose an entry", options: board.entries.map(optionOf) };
  if (board.entries.length === 0) return <BeFirst title="There is nothing to compare yet." />;
  return (
    <>
      <div class="filters chooser">
        <Select label="A, the baseline" name="a" {...shared} />
        <Select label="B" name="b" {...shared} />
        <button type="button" onClick={() => setParams({ a: b, b: a })}>
          Swap
        </button>
      </div>
      {a && b ? (
        <Await what="entry" on={`${a} ${b}`} load={() => getJson<EntryComparison>("/compare", { a, b })}>
          {(compared) => <Difference {...compared} />}
        </Await>
      ) : (
        <div class="state">
          <strong>Choose two entries</strong>
          <p>You will see how large the difference is, which tasks moved, and which settings differ.</p>
        </div>
      )}
    </>
  );
}

/** The entries on offer are those of the chosen entry's suite. */
async function loadBoard(): Promise<Leaderboard> {
  const { a, b } = readParams();
  const id = a ?? b;
  return getLeaderboard(id && (await getJson<Entry>(path`/entries/${id}`)).suite);
}

export const ComparePage = () => (
  <Await what="entry" load={loadBoard}>
    {(board) => <Chooser board={board} />}
  </Await>
);
