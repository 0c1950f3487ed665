import { type Configuration, isCalibration } from "@hb/schemas/configuration";
import type { Estimate, Figures, Slice } from "@hb/schemas/figures";
import type { Finding, Grade } from "@hb/schemas/grade";
import type { FailureMode } from "@hb/schemas/task";
import type { CheckResult, GateResult } from "@hb/schemas/verdict";
import { round } from "@hb/tasks/scoring/statistics/estimate";
import { byText, groupBy } from "@hb/tasks/scoring/statistics/group";
import { cautionsAbout, figuresOfRun, type GradedRun, type GradedTrial } from "./results.ts";

const MODE_NAMES: Record<FailureMode, string> = {
  contract: "contract/format",
  recovery: "tool/recovery",
  evidence: "evidence/grounding",
  artifact: "artifact commitment",
  state: "state/continuation",
  other: "gate or other",
};

export const modeName = (mode: FailureMode | null): string => MODE_NAMES[mode ?? "other"];

/** A part of the run, and the share of the whole score that was lost there. */
export interface Loss {
  name: string;
  lost: number;
  /** Failed trials for a failure mode, and otherwise tasks. */
  count: number;
  score: Estimate | null;
}

export interface FailedTrial extends Pick<Grade, "outcome" | "detail"> {
  task: string;
  repeat: number;
  score: number;
  mainMode: FailureMode | null;
  brokenGates: GateResult[];
  /** The costliest first. */
  failedChecks: CheckResult[];
  findings: Finding[];
}

export interface Report {
  runId: string;
  configuration: Configuration;
  suite: string;
  cautions: string[];
  figures: Figures;
  /** Each list adds up to all that was lost, and starts with the largest loss. */
  losses: { modes: Loss[]; categories: Loss[]; layers: Loss[] };
  /** How many trials each rule found something in, whatever they scored. */
  rules: { rule: string; trials: number }[];
  /** Every trial below full credit, the worst first. */
  failedTrials: FailedTrial[];
}

const largestFirst = (losses: Loss[]): Loss[] => losses.sort((a, b) => b.lost - a.lost);

const lossesOf = (profile: Partial<Record<string, Slice>>): Loss[] =>
  largestFirst(
    Object.entries(profile).flatMap(([name, slice]) =>
      slice ? { name, lost: slice.lost, count: slice.tasks, score: slice.score } : [],
    ),
  );

function lossesByMode({ failureModes, outcomes, trials }: Figures): Loss[] {
  const losses = Object.entries(failureModes).map(([mode, { lost, trials: count }]) => ({
    name: modeName(mode as FailureMode),
    lost,
    count,
    score: null,
  }));
  losses.push({ name: "not run", lost: round(outcomes.missing / trials), count: outcomes.missing, score: null });
  return largestFirst(losses.filter((loss) => loss.count > 0));
}

function describeFailure({ task, repeat, grade }: GradedTrial): FailedTrial {
  const { outcome, detail, verdict, diagnosis } = grade;
  const cost = (check: CheckResult) => check.weight * (1 - check.credit);
  return {
    task,
    repeat,
    score: verdict.score,
    outcome,
    detail,
    mainMode: diagnosis.mainMode,
    brokenGates: verdict.gates.filter((gate) => gate.broken),
    failedChecks: verdict.checks.filter((check) => check.credit < 1).sort((a, b) => cost(b) - cost(a)),
    findings: diagnosis.findings,
  };
}

/** Where a run's points went. */
export function reportOn(run: GradedRun): Report {
  const { runId, configuration, plan, trials } = run;
  const { figures } = figuresOfRun(run);
  const rulesSeen = trials.flatMap(({ grade }) => [
    ...new Set(grade.diagnosis.findings.flatMap(({ rule, deduction }) => (deduction ? rule : []))),
  ]);
  return {
    runId,
    configuration,
    suite: plan.suite,
    cautions: [
      ...(isCalibration(configuration) ? ["Calibration: a scripted model, not a real one."] : []),
      ...cautionsAbout(figures),
    ],
    figures,
    losses: {
      modes: lossesByMode(figures),
      categories: lossesOf(figures.categories),
      layers: lossesOf(figures.layers),
    },
    rules: [...groupBy(rulesSeen, (rule) => rule)]
      .map(([rule, seen]) => ({ rule, trials: seen.length }))
      .sort((a, b) => b.trials - a.trials || byText(a.rule, b.rule)),
    failedTrials: trials
      .map(describeFailure)
      .filter((trial) => trial.score < 1)
      .sort((a, b) => a.score - b.score || byText(a.task, b.task) || a.repeat - b.repeat),
  };
}
