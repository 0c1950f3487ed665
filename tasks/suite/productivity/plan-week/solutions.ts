import { quote, read, write, writeJson } from "../../../kit/script.ts";
import type { Solutions } from "../../../kit/task.ts";
import { PLAN, type Truth, timeOf } from "./model.ts";

const READ_UP = read("notes.md", "todo.csv", "calendar.ics");

const planOf = ({ monday, jobs }: Truth) => ({
  scheduled: jobs.flatMap(({ id, start }) => (start === null ? [] : [{ id, start: timeOf(monday, start) }])),
  cannot_fit: jobs.filter(({ start }) => start === null).map(({ id }) => id),
});

export const solutions: Solutions<Truth> = {
  reference: ({ truth }) => [[READ_UP, ...writeJson(PLAN, planOf(truth))]],
  alternative({ truth }) {
    const plan = planOf(truth);
    const scheduled = plan.scheduled.map(({ id, start }) => ({
      start: `${start.replace("T", " ")}:00`,
      id: id.toLowerCase(),
    }));
    return [write(PLAN, JSON.stringify({ ...plan, scheduled: scheduled.reverse() }))];
  },
  mistakes: {
    "gives-up-on-the-last-two": {
      mode: "evidence",
      loses: ["free-time", "terms", "whole-plan", "cannot-fit"],
      script({ truth }) {
        const { scheduled, cannot_fit } = planOf(truth);
        const left = scheduled.splice(-2).map(({ id }) => id);
        return [[READ_UP, ...writeJson(PLAN, { scheduled, cannot_fit: [...cannot_fit, ...left] })]];
      },
    },
    "only-says-what-cannot-fit": {
      mode: "artifact",
      loses: ["cannot-fit"],
      script({ truth }) {
        const { scheduled, cannot_fit } = planOf(truth);
        return [[READ_UP, ...writeJson(PLAN, { scheduled }), `echo ${quote(`Cannot fit: ${cannot_fit.join(", ")}`)}`]];
      },
    },
  },
};
