import type { TrialSummary } from "@hb/schemas/figures";
import { type Plan, plannedTrials, type TrialRef, trialName } from "@hb/schemas/plan";
import { figuresOf } from "./figures.ts";
import { missingTrial } from "./summary.ts";

/** Every planned trial: the one that was handed in, or else a missing one. */
export function withMissingTrials(plan: Plan, handedIn: readonly TrialSummary[]): TrialSummary[] {
  const byName = new Map(handedIn.map((trial) => [trialName(trial), trial]));
  return plannedTrials(plan).map((planned) => byName.get(trialName(planned)) ?? missingTrial(planned));
}

/** A run's score from those of its trials, to the same digit wherever it is worked out. */
export function runScore(plan: Plan, scores: readonly (TrialRef & { score: number })[]): number {
  const trials = scores.map((trial) => ({ ...missingTrial(trial), score: trial.score }));
  return figuresOf(withMissingTrials(plan, trials), [], null).figures.score.value;
}
