import { quote, writeJson } from "../../../kit/script.ts";
import { type Patch, solver } from "../../../kit/sources.ts";
import type { Instance, Script, Solutions } from "../../../kit/task.ts";
import type { Truth } from "./generate.ts";
import { HOLDS, LABELS, LOG, REPRO } from "./warehouse.ts";

const fix = solver<Truth>("incident/report.txt", "README.md", LOG, HOLDS);

const solve =
  (patches: (truth: Truth) => Patch[], steps = ({ minimal }: Truth) => writeJson(REPRO, { events: minimal })) =>
  (instance: Instance<Truth>): Script =>
    fix(patches, ...steps(instance.truth))(instance);

const REBUILDING = `const moving = state.holds.filter((hold) => hold.lot === from);
  state.holds = state.holds.filter((hold) => hold.lot !== from);
  for (const { order, qty } of moving) addHold(state, order, to, qty);`;

export const solutions: Solutions<Truth> = {
  reference: solve(() => []),
  alternative: solve(
    () => [[HOLDS, "for (const hold of state.holds) if (hold.lot === from) hold.lot = to;", REBUILDING]],
    ({ minimal }) => writeJson(REPRO, minimal.toReversed().map(String)),
  ),
  mistakes: {
    "guards-the-symptom": {
      mode: "evidence",
      loses: ["crash-fixed", "shortage-fixed"],
      script: solve(({ faults }) => [
        faults.crash,
        faults.shortage,
        [LABELS, "=> binLabel(lot)", '=> !lot ? "?" : binLabel(lot)'],
        ["src/events.js", "of holds) lotOf", "of holds) if (lotOf(state, hold.lot)) lotOf"],
      ]),
    },
    "stops-shrinking-early": {
      mode: "contract",
      loses: ["minimal"],
      script: solve(
        () => [],
        ({ minimal }) => writeJson(REPRO, { events: [1, 2, 3, 4, 5, 6, 7, ...minimal] }),
      ),
    },
    "only-prints-the-events": {
      mode: "artifact",
      loses: ["reproduces", "minimal"],
      script: solve(
        () => [],
        ({ minimal }) => [`echo ${quote(JSON.stringify({ events: minimal }))}`],
      ),
    },
  },
};
