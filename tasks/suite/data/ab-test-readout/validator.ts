import { z } from "zod";
import { LooseText, labelFault, readItems, sameGroup } from "../../../kit/answers.ts";
import { isNear, once, show } from "../../../kit/judge.ts";
import type { Check, Trial, Validator } from "../../../kit/task.ts";
import type { Readout } from "./analysis.ts";
import { OUTPUT, readoutsOf, type Truth } from "./generate.ts";

const Entry = z.object({
  id: LooseText,
  control_users: LooseText,
  treatment_users: LooseText,
  control_converted: LooseText,
  treatment_converted: LooseText,
  lift_points: LooseText,
  decision: LooseText,
});
type Entry = z.infer<typeof Entry>;

const entriesOf = once(({ files }: Trial<Truth>) => readItems(files, OUTPUT, "experiments", Entry));

const check = (
  weight: number,
  about: string,
  differs: (given: Entry, expected: Readout) => string | null,
): Check<Truth> => ({
  about,
  weight,
  mode: "evidence",
  judge: (trial) => sameGroup("experiments", readoutsOf(trial.truth), entriesOf(trial), differs),
});

const figureFault = (given: Entry, field: keyof Entry, expected: number, tolerance = 0) =>
  isNear(given[field], expected, tolerance) ? null : `${field} should be ${expected}, not ${show(given[field])}`;

const countFault = (count: "users" | "converted") => (given: Entry, expected: Readout) =>
  figureFault(given, `control_${count}`, expected.control[count]) ??
  figureFault(given, `treatment_${count}`, expected.treatment[count]);

export const validator: Validator<Truth> = {
  version: 1,
  checks: {
    users: check(2, "Each arm holds exactly the users who count", countFault("users")),
    conversions: check(2, "Only orders in the window that ended up paid convert", countFault("converted")),
    lift: check(2, "The lift is weighted by platform", (given, expected) =>
      figureFault(given, "lift_points", expected.liftPoints, 0.011),
    ),
    decisions: check(3, "Sample-ratio faults and harm on one platform decide before the lift does", (given, expected) =>
      labelFault("decision", given.decision, expected.decision),
    ),
  },
};
