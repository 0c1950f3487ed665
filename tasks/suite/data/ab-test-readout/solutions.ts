import { quote, read, write, writeJson } from "../../../kit/script.ts";
import type { Script, Solutions } from "../../../kit/task.ts";
import { analyse, pooled, type Readout } from "./analysis.ts";
import { OUTPUT, readoutsOf, type Truth } from "./generate.ts";

const READ_UP = read("ANALYSIS.md", "plan.csv", "experiment-log.md", "data/orders.csv");

const entryOf = ({ id, control, treatment, liftPoints, decision }: Readout) => ({
  id,
  control_users: control.users,
  treatment_users: treatment.users,
  control_converted: control.converted,
  treatment_converted: treatment.converted,
  lift_points: Number(liftPoints.toFixed(2)),
  decision,
});

const solve = (readouts: readonly Readout[]): Script => [
  [READ_UP, ...writeJson(OUTPUT, { experiments: readouts.map(entryOf) })],
];

export const solutions: Solutions<Truth> = {
  reference: ({ truth }) => solve(readoutsOf(truth)),
  alternative({ truth }) {
    const entries = readoutsOf(truth).map((readout) => ({
      ...entryOf(readout),
      lift_points: String(readout.liftPoints),
      decision: readout.decision.toUpperCase(),
    }));
    return [write(OUTPUT, JSON.stringify(entries.reverse()))];
  },
  mistakes: {
    "pools-the-platforms": {
      mode: "evidence",
      loses: ["lift", "decisions"],
      script: ({ truth }) => solve(truth.experiments.map(({ id, strata }) => analyse(id, [pooled(strata)]))),
    },
    "only-prints-the-readout": {
      mode: "artifact",
      loses: ["users", "conversions", "lift", "decisions"],
      script: ({ truth }) => [[READ_UP, `echo ${quote(JSON.stringify(readoutsOf(truth).map(entryOf)))}`]],
    },
  },
};
