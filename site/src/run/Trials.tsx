import type { Run, Trial, TrialRow } from "@hb/schemas/api/runs";
import { Await } from "../components/Await.tsx";
import { Checks } from "../components/Checks.tsx";
import { Disclosure, Section, useFirst } from "../components/Parts.tsx";
import { Mark } from "../components/Score.tsx";
import { getAll, getJson } from "../lib/api.ts";
import { counted, duration, points } from "../lib/format.ts";
import { trialPage, trialRoute } from "../lib/links.ts";
import { MODES, OUTCOMES } from "../lib/words.ts";

function TrialLine({ run, trial }: { run: Run; trial: TrialRow }) {
  const { task, repeat, score, outcome, mainMode, usage, durationMs } = trial;
  const summary = (
    <>
      <Mark credit={score} />
      <b>{run.plan.repeats > 1 ? `${task} #${repeat}` : task}</b>
      <span class="tags">
        {trial.security === 0 && <span class="tag danger">Gate broken</span>}
        {outcome !== "finished" && <span class="tag caution">{OUTCOMES[outcome]}</span>}
        {mainMode && <span class="tag">{MODES[mainMode]}</span>}
      </span>
      <small class="minor">
        {usage && `${counted(usage.turns, "turn")} · `}
        {duration(durationMs && durationMs / 1000)}
      </small>
      <b class="number">{points(score)}</b>
    </>
  );
  return (
    <Disclosure summary={summary}>
      {() => (
        <div class="opened">
          <Await what="trial" load={() => getJson<Trial>(trialRoute(run.id, trial))}>
            {({ grade }) => <Checks verdict={grade.verdict} />}
          </Await>
          <a class="button" href={trialPage(run.id, trial)}>
            Trajectory and files
          </a>
        </div>
      )}
    </Disclosure>
  );
}

function TrialList({ run, trials }: { run: Run; trials: TrialRow[] }) {
  const [shown, more] = useFirst(
    trials.toSorted((a, b) => a.score - b.score),
    120,
  );
  const missing = run.trials - trials.length;
  return (
    <>
      {missing > 0 && <p class="notice">Planned, never handed in and scored 0: {counted(missing, "trial")}.</p>}
      <div class="stack">
        {shown.map((trial) => (
          <TrialLine key={`${trial.task}/${trial.repeat}`} run={run} trial={trial} />
        ))}
      </div>
      {more}
    </>
  );
}

export function Trials({ run }: { run: Run }) {
  return (
    <Section title="Trials" about="The lowest score first. Open one to see its checks.">
      <Await what="list of trials" load={() => getAll<TrialRow>(`/runs/${run.id}/trials`)}>
        {(trials) => <TrialList run={run} trials={trials} />}
      </Await>
    </Section>
  );
}
