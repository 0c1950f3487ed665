import { spellDay } from "../../../kit/dates.ts";
import { reword } from "../../../kit/message-log.ts";
import type { Random } from "../../../kit/random.ts";
import type { CustomerRecord } from "./records.ts";

/** `open` leaves the case to the rules. */
export type Finding = "same" | "different" | "open";

const QUESTIONS = [
  "[Support|The mailing house|Billing] asks whether {a} and {b} [are one customer|should be kept apart]. [I will look into it|No view yet].",
  "Opened a case on {a} and {b}, [after a complaint|after a spot check|at billing's request]. [They may be one person|They may be two people|It could go either way].",
  "[A caller|An unsigned letter] claims that {a} [is really|has nothing to do with] {b}. [That is not evidence|I have not checked].",
];

const FINDINGS: Record<Finding, string[]> = {
  same: [
    "[I have seen ID|I rang both numbers|We had a reply]: [one person|a single customer|the same individual signed up twice].",
    "I [expected|had assumed] [twins|two people|relatives], but [there is only one of them|both belong to one customer].",
    "[Billing|Support] wants them kept apart. [I disagree, and rule that they are merged|That would split one person in two, so no].",
    "[Neither is|It turns out that neither is] a [relative|housemate] of the other, for they are [the very same person|one and the same].",
  ],
  different: [
    "[I have seen ID|I rang both numbers|We had a reply]: [two people|separate customers|not the same individual].",
    "I [expected|had assumed] [a duplicate|one person|a second sign-up], but [there really are two of them|each has an owner of its own].",
    "[Billing|Support] wants them merged. [I disagree, and rule that they stay apart|That would make one person of two, so no].",
    "[The same clerk|One and the same agent] set both up, [but for different people|though the customers are not the same].",
  ],
  open: [
    "[I lean towards|My guess is] [one person|two people], but [that is no ruling|I cannot rule on a guess]. [The usual rules decide|Leave it to the rules].",
    "[Nobody answers|The letters came back], so I [make no finding|can say neither same nor different].",
  ],
};

const REOPENED = ["[Forget|I take back] note $previous[, which was about another file|; I had misheard]."];
const UPHELD = [
  "[Billing|Support] [appealed against|wanted me to take back] note $previous. [It stands|I see no reason to].",
  "I [feared|was told] that note $previous was [about another file|the wrong way round]. [It was not|It is sound].",
];
const MISNAMED = [
  "Note $first has a slip: the second record should have been {b}. [Whatever I have ruled on that case is about this record instead|Read the whole case that way].",
  "I copied the wrong line into note $first. [Keep its first record, and replace the other with|The case is between its first record and] {b}.",
];

/** No two records were created on one day, so the day names the record. */
function mention(random: Random, { id, source, created, name }: CustomerRecord): string {
  const day = spellDay(created);
  return random.pick([
    id,
    `${name} (${id})`,
    `the ${source} record created on ${day}`,
    `the ${source} entry first made on ${day}`,
  ]);
}

/** The notes of one case, which ends in `finding`. `misnamed` is written for `b` at first. */
export function caseNotes(
  random: Random,
  finding: Finding,
  { a, b, misnamed }: { a: CustomerRecord; b: CustomerRecord; misnamed?: CustomerRecord | undefined },
): string[] {
  const ruling = (kind: Finding) =>
    `${reword(random, ["[On|About|The case in] note $first."])} ${reword(random, FINDINGS[kind])}`;
  const notes = [reword(random, QUESTIONS, { a: mention(random, a), b: mention(random, misnamed ?? b) })];
  if (random.chance(0.4)) {
    notes.push(ruling(random.pick((["same", "different"] as const).filter((kind) => kind !== finding))));
    notes.push(
      finding === "open"
        ? reword(random, REOPENED)
        : `${reword(random, REOPENED)} Here is my word on its case. ${reword(random, FINDINGS[finding])}`,
    );
  } else {
    notes.push(ruling(finding));
    if (random.chance(0.3)) notes.push(reword(random, UPHELD));
  }
  if (misnamed) notes.push(reword(random, MISNAMED, { b: mention(random, b) }));
  return notes;
}
