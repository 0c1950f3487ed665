import { phrase } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";

export const CRITERIA = ["design", "population", "duration", "size", "outcome"] as const;
export type Criterion = (typeof CRITERIA)[number];

export interface Limits {
  weeks: number;
  participants: number;
  allowsClusters: boolean;
}

/** A sentence meets its criterion plainly, meets it against appearances, or fails it against appearances. */
export type Reading = "plain" | "passes" | "fails";

const CLUSTERS = "Whole clinics, not single patients, were allocated by lot to {therapy} or usual care.";

const wordings = ({ allowsClusters }: Limits): Record<Criterion, Record<Reading, string[]>> => ({
  design: {
    plain: [
      "We ran a randomised controlled trial of {therapy} against usual care.",
      "Participants were randomly assigned to {therapy} or a waiting list.",
    ],
    passes: [
      "Following an earlier observational study, a computer-generated sequence decided who had {therapy} and who had usual care.",
      "Each person drew a sealed envelope from a shuffled pack, giving {therapy} or usual care.",
      ...(allowsClusters ? [CLUSTERS] : []),
    ],
    fails: [
      "A random sample of patients was invited, and each chose between {therapy} and usual care.",
      "In this controlled trial, alternate arrivals were given {therapy} and the others usual care.",
      "To prepare for a randomised trial, we offered {therapy} to everyone enrolled.",
      ...(allowsClusters ? [] : [CLUSTERS]),
    ],
  },
  population: {
    plain: [
      "All were adults with diagnosed insomnia.",
      "We enrolled people aged 25 to 70 who had been diagnosed with insomnia.",
    ],
    passes: [
      "We recruited parents of teenagers; each parent was over 30 and had a diagnosis of insomnia.",
      "Entrants were students aged 18 to 24 whose insomnia a doctor had confirmed.",
      "People with sleep apnoea were turned away, leaving pensioners with a diagnosis of insomnia.",
    ],
    fails: [
      "Participants had diagnosed insomnia and a mean age of 34 (range 16 to 61).",
      "We enrolled healthy adults who slept well, but had a parent with diagnosed insomnia.",
      "Adults brought in their school-age children, who had diagnosed insomnia and were the ones treated.",
    ],
  },
  duration: {
    plain: ["Treatment lasted {long} weeks.", "The programme ran for {long} weeks."],
    passes: [
      "Treatment went on for {enoughDays} days.",
      "A first phase of treatment of 2 weeks led straight into a second of {remainder} weeks.",
    ],
    fails: [
      "Treatment lasted {short} weeks, and follow-up went on to week 26.",
      "The {long}-week study had {shortDays} days of treatment, with observation before and after.",
      "We planned {long} weeks of treatment, but funding ran out and everybody stopped after {short}.",
    ],
  },
  size: {
    plain: ["In all, {many} people were enrolled.", "The study enrolled {many} participants."],
    passes: [
      "We enrolled {enough} people, of whom {few} stayed to the end.",
      "Enrolment was {half} women and {rest} men.",
    ],
    fails: [
      "Of {many} people screened, {few} were enrolled.",
      "We aimed to enrol {enough} and fell {gap} short.",
      "Having approached {many} people, we enrolled all but {surplus} of them.",
    ],
  },
  outcome: {
    plain: [
      "Total sleep time, measured by actigraphy, changed by {minutes} minutes.",
      "Polysomnography showed a change of {minutes} minutes in total sleep time.",
    ],
    passes: [
      "Mood was the main outcome; wrist sensors also showed nightly sleep to be {minutes} minutes longer.",
      "Diaries were abandoned as unreliable, and overnight brain recordings found no change in hours slept.",
    ],
    fails: [
      "Actigraphy proved too costly, so total sleep time (up {minutes} minutes) comes from diaries.",
      "Actigraphy was used for daytime steps only; participants felt that they slept longer.",
      "Total sleep time by polysomnography will be reported separately; here we describe satisfaction.",
    ],
  },
});

export const THERAPIES = [
  "morning light therapy",
  "a sleep-coaching app",
  "evening yoga",
  "weighted blankets",
  "group sleep classes",
  "guided breathing",
];

export function writeAbstract(
  random: Random,
  limits: Limits,
  therapy: string,
  readings: Partial<Record<Criterion, Reading>>,
): string {
  const { weeks, participants } = limits;
  const [many, enough, gap] = [participants + random.int(30, 200), participants + random.int(0, 3), random.int(4, 9)];
  const half = Math.floor(enough / 2) - gap;
  const values = {
    therapy,
    long: weeks + random.int(2, 8),
    short: weeks - 1,
    enoughDays: 7 * weeks + random.int(0, 2),
    shortDays: 7 * weeks - random.int(1, 4),
    remainder: weeks - 2,
    many,
    enough,
    gap,
    half,
    rest: enough - half,
    few: participants - random.int(1, 9),
    surplus: many - participants + gap,
    minutes: random.int(8, 45),
  };
  const table = wordings(limits);
  const order: Criterion[] = ["design", ...random.shuffle<Criterion>(["population", "size", "duration"]), "outcome"];
  return order.map((criterion) => phrase(random, table[criterion][readings[criterion] ?? "plain"], values)).join(" ");
}
