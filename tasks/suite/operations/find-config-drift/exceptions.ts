import { addDays, spellDay } from "../../../kit/dates.ts";
import { nth, phrase } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import { spell } from "./settings.ts";

export const STORIES = {
  approved: 3,
  extended: 2,
  corrected: 1,
  expired: 2,
  revoked: 2,
  unauthorised: 2,
  otherValue: 1,
  refused: 1,
  unmet: 1,
};
export type Story = keyof typeof STORIES;

export const isExcused = (story: Story): boolean => ["approved", "extended", "corrected"].includes(story);

const ASKS = [
  "we need {key} at {value} on {host} while the import runs. Can that stand until {until}?",
  "{host} keeps falling over. Asking for {key} = {value} there, through {until}.",
  "requesting an exception up to {until}: {value} for {key}, on {host} only.",
];
const YESES = ["fine by me.", "go ahead.", "approved as asked.", "no objection, you have my sign-off."];
const NOES = [
  "I would have approved this last year, but not with the audit coming.",
  "not like this. Fix the cause instead.",
];
const REVOCATIONS = [
  "I am taking my OK back, this is hurting the neighbours.",
  "that was only ever for the incident, which is over. Back to standard, please.",
];

interface Request {
  story: Story;
  host: string;
  key: string;
  actual: number;
  /** A value that is neither the standard one nor the running one. */
  other: number;
}

/** The thread in which someone asked to depart from the standard. */
export function thread(
  random: Random,
  today: string,
  staff: string[],
  { story, host, key, actual, other }: Request,
): string {
  const asker = random.pick(staff.slice(3));
  const approver = story === "unauthorised" ? nth(staff, 2) : nth(staff, random.int(0, 1));
  const isPast = story === "expired" || story === "extended";
  const until = spellDay(addDays(today, isPast ? -random.int(2, 9) : random.int(5, 40)));
  const value = String(spell(key, story === "otherValue" || story === "corrected" ? other : actual));
  const posts = [[asker, phrase(random, ASKS, { key, value, host, until })]];
  if (story === "corrected") posts.push([asker, `Sorry, wrong figure above. I meant ${spell(key, actual)}.`]);
  if (story === "unmet")
    posts.push([approver, "Yes, provided that the load test passes."], [asker, "Load test is red, looking into it."]);
  else posts.push([approver, phrase(random, story === "refused" ? NOES : YESES)]);
  if (isPast) posts.push([asker, "This is taking longer than planned. May we have another month on top?"]);
  if (story === "extended") posts.push([approver, phrase(random, YESES.slice(0, 2))]);
  if (story === "expired" && random.chance(0.5)) posts.push([approver, "Let me think about that one."]);
  if (story === "revoked") posts.push([approver, phrase(random, REVOCATIONS)]);
  const opened = addDays(today, -random.int(24, 30));
  return posts.map(([name, text], at) => `**${name}**, ${addDays(opened, at * 3)}\n${text}\n`).join("\n");
}
