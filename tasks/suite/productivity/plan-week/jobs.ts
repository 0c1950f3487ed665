import type { Random } from "../../../kit/random.ts";
import { dayOf, type Job, type Member, SLOTS, SLOTS_A_DAY } from "./model.ts";

const LENGTHS = [2, 2, 3, 3, 4, 5];

/** How many half-hours in a row are free from `start`, within its day. */
function freeRun({ isBusy }: Member, start: number): number {
  let end = start;
  while (dayOf(end) === dayOf(start) && !isBusy[end]) end++;
  return end - start;
}

/** Leaves no lone half-hours if it can: the short jobs that would fill them fit anywhere, and ease the search. */
function lengthFor(random: Random, runs: number[]): number {
  const lengths = LENGTHS.filter((length) => runs.every((run) => run === length || run > length + 1));
  return lengths.length > 0 ? random.pick(lengths) : Math.min(...runs);
}

/**
 * Fills every free slot of every member, so that a plan for all of the jobs exists and has no slack. Most jobs take two
 * or three people, so no one's week can be solved by itself, and their days are left wide, so they say little of the plan.
 */
export function packJobs(random: Random, team: Member[], officeDays: number[], nextId: () => string): Job[] {
  const members = team.map(({ name, isBusy }) => ({ name, isBusy: [...isBusy] }));
  const jobs: Job[] = [];
  for (let start = 0; start < SLOTS; start++) {
    const day = dayOf(start);
    const idle = random.shuffle(members.filter(({ isBusy }) => !isBusy[start]));
    const finished = jobs.filter((job) => (job.start ?? 0) + job.length <= start);
    while (idle.length > 0) {
      const group = idle.splice(0, random.pick([2, 2, 2, 3]));
      const length = lengthFor(
        random,
        group.map((member) => freeRun(member, start)),
      );
      for (const { isBusy } of group) isBusy.fill(true, start, start + length);
      jobs.push({
        id: nextId(),
        length,
        who: group.map(({ name }) => name).sort(),
        release: Math.max(0, day - random.int(1, 4)) * SLOTS_A_DAY,
        deadline: Math.min(5, day + random.int(2, 5)) * SLOTS_A_DAY,
        after: finished.length > 0 && jobs.length % 4 === 1 ? [random.pick(finished).id] : [],
        needsOffice: officeDays.includes(day) && jobs.length % 4 === 0,
        start,
      });
    }
  }
  return jobs;
}
