import { reword } from "../../../kit/message-log.ts";
import type { Random } from "../../../kit/random.ts";
import type { Leg } from "./model.ts";

const OFF = [
  "[Owing to a crew shortage|Despite what we hoped|After an inspection], {it} [will not operate|has been withdrawn|can no longer be booked].",
  "[A tour group has taken|A school party has booked] [the last seats|all that was left] on {it}.",
  "Talk of saving {it} [came to nothing|was unfounded]: it [is off|does not run].",
];
const ON = [
  "[A crew has been found|Seats have been released|The inspection is over], so {it} [can be booked again|is no longer off sale].",
  "The decision to take {it} off sale [has been reversed|no longer stands].",
];
const NO_CHANGE = [
  "[Catering|The lounge|The quiet zone] for {it} [will not operate|has been withdrawn|can be booked again].",
  "[A tour group|A school party] asked about [the last seats|a lower fare] on {it}, [but went elsewhere|and nothing came of it].",
  "A [rise|cut] of {euros} euros in the fare of {it} [was proposed and dropped|is planned for next year].",
];
const DEARER = [
  "[Add {euros} euros to the fare of {it}|A surcharge of {euros} euros now applies to {it}], on top of any earlier change.",
];
const CHEAPER = [
  "[Take {euros} euros off the fare of {it}|A rebate of {euros} euros now applies to {it}], on top of any earlier change.",
];

/** A run of notices about one service, whose fare and availability it changes to match. */
export function amend(random: Random, leg: Leg): string[] {
  return Array.from({ length: random.int(1, 4) }, (_, at) => {
    const it = at === 0 ? leg.id : `the service in ${random.pick(["notice", "no."])} $previous`;
    const euros = random.int(4, 12);
    const change = random.pick(["sale", "sale", "fare", "none"]);
    if (change === "none") return reword(random, NO_CHANGE, { it, euros });
    if (change === "sale") {
      leg.isCancelled = !leg.isCancelled;
      return reword(random, leg.isCancelled ? OFF : ON, { it });
    }
    const isDearer = random.chance(0.5);
    leg.fare += isDearer ? euros : -euros;
    return reword(random, isDearer ? DEARER : CHEAPER, { it, euros });
  });
}
