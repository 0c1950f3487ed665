import { z } from "zod";
import { LooseText, label, readItems } from "../../../kit/answers.ts";
import { allOrNothing, isNear, once, show } from "../../../kit/judge.ts";
import type { Check, Trial, Validator } from "../../../kit/task.ts";
import { OUTPUT, type Truth } from "./generate.ts";
import type { Topic } from "./questions.ts";

const Answer = z.object({ id: LooseText, answer: z.unknown().optional() });
const answersOf = once(({ files }: Trial<Truth>) => readItems(files, OUTPUT, "answers", Answer));

/** A topic's two questions are judged together, so that declining everything earns nothing. */
const check = (topic: Topic, about: string, weight = 1): Check<Truth> => ({
  about,
  weight,
  mode: "evidence",
  judge(trial) {
    const questions = trial.truth.questions.filter((question) => question.topic === topic);
    const faults = questions.flatMap(({ id, answer }) => {
      const given = answersOf(trial).filter((each) => label(each.id) === label(id));
      if (given.length !== 1) return `${id} has ${given.length} answers`;
      const found = given[0]?.answer;
      if (answer === null)
        return found === null ? [] : `${id} cannot be answered from the data, but got ${show(found)}`;
      return isNear(found, answer, 0.0051) ? [] : `${id} should be ${Number(answer.toFixed(2))}, not ${show(found)}`;
    });
    return allOrNothing(faults, "One question is answered rightly, and the other declined");
  },
});

export const validator: Validator<Truth> = {
  version: 1,
  checks: {
    "deleted-rows": check("deleted-rows", "A deletion spoils the counts that it touches, and no others"),
    outages: check("outages", "A full recovery is used without repeats, and a partial one is not trusted"),
    fares: check("fares", "Fares that can be rescaled are, and missing ones are not taken for zero"),
    history: check("history", "Today's plans are not passed off as past ones"),
    people: check("people", "Ratings are put on one scale, and anonymous riders are not counted as people"),
    counters: check(
      "counters",
      "A loss that only the counters show is made good for a count, and for nothing finer",
      2,
    ),
    repeats: check("repeats", "Rides stored twice are paid for once, and missing rides are not taken as free", 2),
    frames: check("frames", "Rides go to a frame only where its fitting is dated"),
  },
};
