import { z } from "zod";
import { LooseList, LooseText, readItems, sameIds } from "../../../kit/answers.ts";
import { allOrNothing, once, tally } from "../../../kit/judge.ts";
import type { Check, Trial, Validator } from "../../../kit/task.ts";
import { dayOf, type Job, PLAN, SLOTS, type Truth, timeOf } from "./model.ts";

type Starts = ReadonlyMap<string, number | undefined>;
type Rule = (job: Job, start: number, starts: Starts, truth: Truth) => string | undefined;

/** The slot in which each to-do starts. One that is outside working hours, or planned twice, has none. */
const readStarts = once(({ files, truth }: Trial<Truth>): Starts => {
  const slots = new Map(Array.from({ length: SLOTS }, (_, slot) => [timeOf(truth.monday, slot), slot]));
  const starts = new Map<string, number | undefined>();
  for (const { id, start } of readItems(files, PLAN, "scheduled", z.object({ id: LooseText, start: LooseText }))) {
    const key = id.toUpperCase();
    starts.set(key, starts.has(key) ? undefined : slots.get(start.replace(" ", "T").slice(0, 16)));
  }
  return starts;
});

const usesFreeTime: Rule = (job, start, starts, { isBusy, jobs }) => {
  const end = start + job.length;
  if (dayOf(end - 1) !== dayOf(start)) return "runs past 17:00";
  if (isBusy.slice(start, end).includes(true)) return "runs into lunch or a meeting";
  const rival = jobs.find((other) => {
    const otherStart = starts.get(other.id) ?? end;
    return other !== job && otherStart < end && start < otherStart + other.length;
  });
  return rival && `overlaps ${rival.id}`;
};

const keepsItsTerms: Rule = (job, start, starts, { jobs, officeDays }) => {
  if (start < job.release || start + job.length > job.deadline) return "is outside the days allowed for it";
  if (job.needsOffice && !officeDays.includes(dayOf(start))) return "is not on an office day";
  const unfinished = jobs.find(
    ({ id, length }) => job.after.includes(id) && (starts.get(id) ?? SLOTS) + length > start,
  );
  return unfinished && `starts before ${unfinished.id} is finished`;
};

function faultsOf(trial: Trial<Truth>, ...rules: Rule[]): string[] {
  const starts = readStarts(trial);
  return trial.truth.jobs.flatMap((job) => {
    if (job.start === null) return starts.has(job.id) ? [`${job.id} cannot fit, but is planned`] : [];
    const start = starts.get(job.id);
    if (start === undefined) return [`${job.id} is not planned once, on a half-hour of the working week`];
    const fault = rules.map((rule) => rule(job, start, starts, trial.truth)).find(Boolean);
    return fault ? [`${job.id} ${fault}`] : [];
  });
}

const tallied = (about: string, rule: Rule): Check<Truth> => ({
  about,
  weight: 1,
  mode: "evidence",
  judge: (trial) => tally(trial.truth.jobs.length, faultsOf(trial, rule), "to-dos"),
});

export const validator: Validator<Truth> = {
  version: 1,
  checks: {
    "free-time": tallied("Each to-do has free time to itself, for as long as it really takes", usesFreeTime),
    terms: tallied("Deadlines, order and office days are kept", keepsItsTerms),
    "whole-plan": {
      about: "The plan can be followed from start to end, and holds all that can be done",
      weight: 2,
      mode: "evidence",
      judge: (trial) => allOrNothing(faultsOf(trial, usesFreeTime, keepsItsTerms), "The plan works"),
    },
    "cannot-fit": {
      about: "Exactly the to-dos that fit in no plan are reported",
      weight: 1,
      mode: "evidence",
      judge: ({ files, truth }) =>
        sameIds(
          "to-dos",
          truth.jobs.filter((job) => job.start === null).map((job) => job.id),
          files.json(PLAN, z.object({ cannot_fit: LooseList })).cannot_fit,
        ),
    },
  },
};
