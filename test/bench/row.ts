/** One line of `npm run bench`: a figure beside its baseline, from the same run. */
export interface Row {
  what: string;
  measured: string;
  baseline: string;
  target: string;
  /** Null when it could not be measured here. */
  met: boolean | null;
}

export const percentile = (values: readonly number[], share: number): number =>
  values.toSorted((one, other) => one - other)[Math.ceil(values.length * share) - 1] ?? Number.NaN;

export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}
