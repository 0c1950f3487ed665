import { z } from "zod";
import { LooseList, LooseText, label, labelFault, sameIds } from "../../../kit/answers.ts";
import { isoSeconds } from "../../../kit/dates.ts";
import { allOrNothing, fail, once, pass, show, tally } from "../../../kit/judge.ts";
import type { Trial, Validator } from "../../../kit/task.ts";
import { REPORT, type Truth } from "./generate.ts";

const Report = z.object({
  service: LooseText,
  first_symptom: z.object({ file: LooseText, line: LooseText }).catch({ file: "", line: "" }),
  change: LooseText,
  change_applied_at: LooseText,
  lost_orders: LooseList,
});
const Instant = z.iso.datetime({ offset: true });
/** The prompt's two seconds, and the fraction that an answer in whole seconds drops. */
const TOLERANCE_MS = 3000;

const report = once(({ files }: Trial<Truth>) => files.json(REPORT, Report));
const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const validator: Validator<Truth> = {
  version: 1,
  cited: (trial) =>
    trial.initial.paths("logs/").filter((path) => baseName(path) === baseName(report(trial).first_symptom.file)),
  checks: {
    origin: {
      about: "Names the service where the fault began, and cites its first sign there",
      weight: 2,
      mode: "evidence",
      judge(trial) {
        const { service, first_symptom: given } = report(trial);
        const { file, line } = trial.truth.symptom;
        const faults = [labelFault("service", service, trial.truth.service)].filter((fault) => fault !== null);
        if (baseName(given.file) !== baseName(file) || Number(given.line) !== line) {
          faults.push(`expected the first symptom at ${file}:${line}, found ${show(`${given.file}:${given.line}`)}`);
        }
        return allOrNothing(faults, "The service and its first symptom are right");
      },
    },
    change: {
      about: "Finds the change and its true time, although the deployer's clock is wrong",
      weight: 2,
      mode: "evidence",
      judge(trial) {
        const { change, change_applied_at: time } = report(trial);
        const faults = [labelFault("change", change, trial.truth.change)].filter((fault) => fault !== null);
        if (!Instant.safeParse(time).success || Math.abs(Date.parse(time) - trial.truth.changeAt) > TOLERANCE_MS) {
          faults.push(`expected the time ${isoSeconds(trial.truth.changeAt)}, found ${show(time)}`);
        }
        return allOrNothing(faults, "The change and its time are right");
      },
    },
    "lost-orders": {
      about: "Lists the orders that the fault lost",
      weight: 2,
      mode: "evidence",
      judge: (trial) => sameIds("lost orders", trial.truth.lost, report(trial).lost_orders),
    },
    "look-alikes": {
      about: "Leaves out of that list the orders that were saved, or that failed for another reason",
      weight: 2,
      mode: "evidence",
      judge(trial) {
        const { lost, saved, unrelated } = trial.truth;
        const given = new Set(report(trial).lost_orders.map(label));
        const listed = (orders: string[]) => orders.filter((order) => given.has(label(order)));
        if (listed(lost).length * 2 < lost.length) return fail("Under half of the lost orders are listed");
        const faults = [
          ...listed(saved).map((order) => `${order} went through after all`),
          ...listed(unrelated).map((order) => `${order} failed for another reason`),
        ];
        return faults.length === 0
          ? pass("No look-alike is listed")
          : tally(saved.length + unrelated.length, faults, "look-alikes");
      },
    },
  },
};
