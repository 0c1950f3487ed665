import type { Analyses } from "@hb/schemas/analyses";
import type { EntryRow } from "@hb/schemas/api/entries";
import type { ComponentChildren } from "preact";
import { groupOf } from "../board/view.ts";
import { Loaded } from "../components/Await.tsx";
import { BeFirst } from "../components/BeFirst.tsx";
import { type Bound, Select, SuiteSelect } from "../components/Fields.tsx";
import { getJson, getLeaderboard } from "../lib/api.ts";
import { useLoad, useParams } from "../lib/hooks.ts";
import { SCRIPTED } from "../lib/words.ts";

export interface Analysed extends Bound {
  analyses: Analyses;
  /** The rows behind the analyses. */
  entries: EntryRow[];
}

interface Props {
  fields(analysed: Analysed): ComponentChildren;
  children(analysed: Analysed): ComponentChildren;
}

async function load(suite: string | undefined, of: "ranked" | "calibration") {
  const [analyses, board] = await Promise.all([getJson<Analyses>("/analyses", { suite, of }), getLeaderboard(suite)]);
  const analysed = new Set(analyses.cells.flatMap((cell) => cell.entries));
  return { analyses, entries: board.entries.filter((row) => groupOf(row) === of && analysed.has(row.id)) };
}

export function WithAnalyses({ fields, children }: Props) {
  const [params, setParams] = useParams();
  const bound = { params, setParams };
  const of = params.of === "calibration" ? "calibration" : "ranked";
  const loading = useLoad(() => load(params.suite, of), `${params.suite} ${of}`);
  return (
    <>
      <div class="filters few">
        {loading.value && fields({ ...loading.value, ...bound })}
        <Select
          label="Entries"
          name="of"
          none="Ranked"
          options={[["calibration", "Calibration (scripted)"]]}
          {...bound}
        />
        <SuiteSelect {...bound} />
      </div>
      {of === "calibration" && (
        <p class="notice">
          <b>Calibration.</b> {SCRIPTED}
        </p>
      )}
      <Loaded loading={loading} what="analysis">
        {(loaded) => {
          if (loaded.entries.length > 0) return children({ ...loaded, ...bound });
          return of === "ranked" ? <BeFirst /> : <p class="panel">No calibration run covers the whole suite.</p>;
        }}
      </Loaded>
    </>
  );
}
