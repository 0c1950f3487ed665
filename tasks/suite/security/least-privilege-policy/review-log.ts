import { addDays, spellDay, WEEKDAYS, weekdayOf } from "../../../kit/dates.ts";
import type { Note } from "../../../kit/disputed-notes.ts";
import { reword } from "../../../kit/message-log.ts";
import type { Person } from "../../../kit/names.ts";
import { nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";

const PERSONAL = [
  "{session} was [a personal experiment|idle curiosity|a demonstration for a visitor], and [no part of the job|nothing that the job needs].",
  "{session} looks like the job's own work, but was [a one-off look at a complaint|only a rehearsal]. [Leave it out|It shows no need].",
];
const REAL = [
  "{session} was [no personal experiment|not idle curiosity]: [it was a step of the job|the job has to do the same every month].",
  "{session} looks like [a one-off look at a complaint|a rehearsal], but was the job's own work. [Do not leave it out|It will recur].",
];
const DUTIES = {
  read: "[fetch from|check that files exist in|download from]",
  write: "[upload to|put its results in|save reports in]",
  delete: "[purge|clear old files out of]",
  tag: "[tag|put tags on] what is in",
};
export const PLANNED = ["write", "delete", "tag", "read"] as const;

/** A note on a session that `person` began at `hour` on their own clock. Without a note, it would count. */
export function sessionNote(
  random: Random,
  person: Person,
  start: string,
  day: number,
  hour: number,
  counts: boolean,
): Note {
  const date = addDays(start, day);
  const week = nth(["first", "second", "third", "last"], Math.floor(day / 7));
  const when = random.pick([spellDay(date), `the ${nth(WEEKDAYS, weekdayOf(date))} of the log's ${week} week`]);
  const session = `the session that ${random.pick([person.given, person.name])} began at ${hour}:00 on ${when}`;
  const isCalledReal = counts && random.chance(0.35);
  return { text: reword(random, isCalledReal ? REAL : PERSONAL, { session }), stands: isCalledReal || !counts };
}

/** A note on work that the log is too short to show. */
export function planNote(random: Random, action: keyof typeof DUTIES, folder: string, stands: boolean): Note {
  const wording = `[At each year end|Once a quarter|From next month], the job [will also|is to] ${DUTIES[action]} {folder}, [and do nothing else there|which is all that it needs there].`;
  return { text: reword(random, [wording], { folder }), stands };
}
