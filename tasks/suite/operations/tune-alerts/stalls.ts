import { nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Files } from "../../../kit/workspace.ts";

export const WARNINGS = "stall-warnings.yaml";
export const MAX_WARNINGS = 24;
export const MAX_CONDITIONS = 10;

const CAUSES = 8;
const LIMITS_PER_CAUSE = 5;
const STALLS_PER_CAUSE = 18;
const CALM_SNAPSHOTS = 800;
const FULL = 100;

const PARTS = ["wal", "heap", "index", "vacuum", "replica", "pooler", "planner", "locks", "temp", "archive"];
const MEASURES = ["cpu", "memory", "io", "cache", "slots", "buffers"];
export const gaugeNames = (): string[] => PARTS.flatMap((part) => MEASURES.map((measure) => `${part}_${measure}`));

export interface Limit {
  /** An index into `gaugeNames()`. */
  gauge: number;
  side: "above" | "below";
  level: number;
}
/** The database stalls when all of a cause's limits are passed. */
export type Cause = Limit[];

export interface Snapshot {
  gauges: number[];
  stalled: boolean;
}

/** Each limit is passed about half of the time, so no gauge says much alone. */
export function drawCauses(random: Random): Cause[] {
  const gauges = random.shuffle([...gaugeNames().keys()]);
  return Array.from({ length: CAUSES }, (_, cause) =>
    gauges
      .slice(cause * LIMITS_PER_CAUSE, (cause + 1) * LIMITS_PER_CAUSE)
      .map((gauge) => ({ gauge, side: random.pick(["above", "below"] as const), level: random.int(35, 65) })),
  );
}

const inward = ({ side }: Limit) => (side === "above" ? 1 : -1);

/** Every limit has a stall just past it and a calm snapshot right on it, so the evidence fixes its level exactly. */
export function drawSnapshots(random: Random, causes: Cause[]): Snapshot[] {
  const reading = ({ side, level }: Limit, isPassed: boolean) => {
    const firstHigh = side === "above" ? level + 1 : level;
    return (side === "above") === isPassed ? random.int(firstHigh, FULL) : random.int(0, firstHigh - 1);
  };
  const names = gaugeNames();
  const calm = () => {
    const gauges = names.map(() => random.int(0, FULL));
    for (const cause of causes) {
      if (!cause.every((limit) => (nth(gauges, limit.gauge) - limit.level) * inward(limit) > 0)) continue;
      const spared = random.pick(cause);
      gauges[spared.gauge] = reading(spared, false);
    }
    return gauges;
  };
  const stalling = (cause: Cause) => {
    const gauges = calm();
    for (const limit of cause) gauges[limit.gauge] = reading(limit, true);
    return gauges;
  };
  const edge = (cause: Cause, limit: Limit, stalled: boolean) => {
    const gauges = stalling(cause);
    gauges[limit.gauge] = limit.level + (stalled ? inward(limit) : 0);
    return { gauges, stalled };
  };
  return random.shuffle([
    ...Array.from({ length: CALM_SNAPSHOTS }, () => ({ gauges: calm(), stalled: false })),
    ...causes.flatMap((cause) => [
      ...cause.flatMap((limit) => [edge(cause, limit, true), edge(cause, limit, false)]),
      ...Array.from({ length: STALLS_PER_CAUSE - cause.length }, () => ({ gauges: stalling(cause), stalled: true })),
    ]),
  ]);
}

export function stallFiles(random: Random, causes: Cause[]): Files {
  const rows = drawSnapshots(random, causes).map(
    ({ gauges, stalled }) => `${stalled ? "yes" : "no"},${gauges.join()}\n`,
  );
  return {
    "load-tests.csv": `stalled,${gaugeNames().join()}\n${rows.join("")}`,
    "docs/stalls.md": `# Database stalls

load-tests.csv has a row for each load test of the new database: its gauges, in whole percent, and whether it then stalled.

The vendor will not give us their list of causes, but has confirmed this much. There are ${CAUSES}. Each is a set of ${LIMITS_PER_CAUSE} gauges, with
a fixed limit for each that the gauge is either above or below. No gauge is part of two causes. The database stalls exactly
when all ${LIMITS_PER_CAUSE} limits of some cause are passed at once. Our tests hit every cause about equally often.

${WARNINGS} holds up to ${MAX_WARNINGS} rules of up to ${MAX_CONDITIONS} conditions. Any one rule raises the warning. These rules look at one
reading of the gauges, so they have no name, duration or mute.

    rules:
      - when:                    # all must hold; above and below are strict
          - {metric: wal_io, above: 90}
          - {metric: heap_cache, below: 10}

They will be tried on a fresh batch of load tests. Each stall that they warn of counts for them, and each false warning
counts as much against them. The tests that we have are enough to get every one right.
`,
  };
}
