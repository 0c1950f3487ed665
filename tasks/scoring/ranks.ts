import type { Estimate, Ranking } from "@hb/schemas/figures";

/** Sorts once, and then counts by bisection the values that pass a test which holds from some value upwards. */
function counter(values: number[]): (passes: (value: number) => boolean) => number {
  const sorted = values.toSorted((a, b) => b - a);
  return (passes) => {
    let [from, to] = [0, sorted.length];
    while (from < to) {
      const middle = (from + to) >> 1;
      if (passes(sorted[middle] ?? 0)) from = middle + 1;
      else to = middle;
    }
    return from;
  };
}

/**
 * A ranking for each score, in the order given. Equal scores share a rank. An entry is surely behind those whose
 * intervals lie wholly above its own, and may be behind all that reach its own. No interval rules out no place.
 */
export function rankScores(scores: readonly Estimate[]): Ranking[] {
  const countValues = counter(scores.map((score) => score.value));
  const countLows = counter(scores.map((score) => score.low ?? 0));
  const countHighs = counter(scores.map((score) => score.high ?? 1));
  return scores.map(({ value, low, high }) => ({
    rank: 1 + countValues((other) => other > value),
    best: 1 + countLows((other) => other > (high ?? 1)),
    worst: countHighs((other) => other >= (low ?? 0)),
  }));
}
