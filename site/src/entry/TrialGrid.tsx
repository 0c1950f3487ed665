import type { Entry } from "@hb/schemas/api/entries";
import type { TrialRow } from "@hb/schemas/api/runs";
import type { TaskRow } from "@hb/schemas/api/tasks";
import { useEffect } from "preact/hooks";
import { Await } from "../components/Await.tsx";
import { Section, useFirst } from "../components/Parts.tsx";
import { resultOf } from "../components/Score.tsx";
import { getAll } from "../lib/api.ts";
import { counted, points } from "../lib/format.ts";
import { useParams } from "../lib/hooks.ts";
import { runPage, trialPage } from "../lib/links.ts";
import { CATEGORIES, keysOf, MODES } from "../lib/words.ts";

function Square({ runId, trial }: { runId: string; trial: TrialRow }) {
  const { task, repeat, score, mainMode } = trial;
  const result = resultOf(score);
  const label = [`${task} #${repeat}: ${points(score)}`, mainMode && MODES[mainMode]].filter(Boolean).join(", ");
  return (
    <a class={`square ${result}`} href={trialPage(runId, trial)} title={label} aria-label={label}>
      {{ pass: "✓", part: Math.min(99, Math.round(score * 100)), fail: "✕" }[result]}
    </a>
  );
}

function RunGrid({ runId, trials, tasks }: { runId: string; trials: TrialRow[]; tasks: TaskRow[] }) {
  const byTask = Map.groupBy(trials, (trial) => trial.task);
  const rows = keysOf(CATEGORIES)
    .map((category) => {
      const own = tasks.flatMap((task) => (task.category === category ? (byTask.get(task.id) ?? []) : []));
      return { category, own };
    })
    .filter(({ own }) => own.length > 0);
  if (rows.length === 0) return <p class="note">It handed in no such trial.</p>;
  return (
    <dl class="grid">
      {rows.map(({ category, own }) => (
        <div key={category}>
          <dt>{CATEGORIES[category]}</dt>
          <dd>
            {own.map((trial) => (
              <Square key={`${trial.task}/${trial.repeat}`} runId={runId} trial={trial} />
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** A `task` in the address narrows it to that task. */
export function TrialGrid({ entry, tasks }: { entry: Entry; tasks: TaskRow[] }) {
  const [{ task }, setParams] = useParams();
  const [runIds, more] = useFirst(entry.pooledRuns, 3);
  const shown = tasks.filter(({ id }) => id === (task ?? id));
  useEffect(() => {
    if (task) document.getElementById("trials")?.scrollIntoView();
  }, [task]);
  const missing =
    entry.signs.missing > 0 ? ` Never handed in, and scored 0: ${counted(entry.signs.missing, "trial")}.` : "";
  return (
    <Section
      id="trials"
      title="Trials"
      about={`Each square opens a trial's checks, trajectory and files. ✓ is full credit, a number is part of it, and ✕ is none.${missing}`}
    >
      {task && (
        <p class="tally">
          Only <b>{task}</b>.{" "}
          <button type="button" class="link" onClick={() => setParams({ task: "" })}>
            Show all tasks
          </button>
        </p>
      )}
      {runIds.map((runId) => (
        <div key={runId} class="panel run-grid">
          <a href={runPage(runId)}>Run {runId.slice(0, 8)}</a>
          <Await what="list of trials" load={() => getAll<TrialRow>(`/runs/${runId}/trials`)}>
            {(trials) => <RunGrid runId={runId} trials={trials} tasks={shown} />}
          </Await>
        </div>
      ))}
      {more}
    </Section>
  );
}
