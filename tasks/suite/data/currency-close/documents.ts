import { spellDay } from "../../../kit/dates.ts";
import { phrase } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import { formatQuote, type Rate, type Rounding } from "./rates.ts";

export const policy = (hours: number, rounding: Rounding) => `# Revenue translation policy

We report in US dollars.

1. **Booking day.** A transaction is booked on its calendar day at head office, which is on UTC${hours > 0 ? "+" : ""}${hours} all year.
2. **Period.** Transactions booked outside the month add nothing to it. The billing extract runs wider than the month.
3. **Rate.** Use the rate of the booking day or, where there is none, the latest before it. Treasury's notices
   override rates/daily.csv, and a later notice overrides an earlier one.
4. **Refunds** count against the month in which they are booked, at the rate of the sale that they refund.
5. **Last refund.** The refund that brings a sale's refunds up to its whole amount is not translated. It takes whatever
   is left of the sale's dollar amount, so that the sale and its refunds come to exactly zero.
6. **Rounding.** Each transaction is rounded once, to the nearest cent. Exact halves go ${rounding}.
7. Only settled transactions count, for any of these rules.
8. Billing gives amounts in each currency's smallest unit (ISO 4217).
`;

const NAMES = { EUR: "euro", GBP: "sterling", CAD: "Canadian dollar", SEK: "krona", JPY: "yen" };

const WORDINGS = {
  restated: [
    "The {name} fixing for {day} was mistyped. It should read {quote}.",
    "Our provider has reissued {code} for {day} at {quote}; the file still shows {old}.",
  ],
  moved: ["The {name} rate of {day} went out {gap} too low. Please add that back."],
  withdrawn: [
    "The market for {name} was shut on {day}. The figure in the file is only indicative, so treat the day as having no rate.",
    "We have withdrawn {code} for {day}, and nothing replaces it.",
  ],
  rescinded: [
    "On checking, the {name} figure first published for {day} was right after all. Forget what we said about it.",
    "Our change to {code} for {day} was made in error. The file stands.",
  ],
  queried: ["Sales asked whether {code} for {day} ought to be {quote}. It ought not."],
};

/** Changes the chosen rates, and gives the notices that say so. */
export function issueNotices(random: Random, chosen: readonly Rate[]): string {
  const [early, late]: [string[], string[]] = [[], []];
  for (const [at, rate] of chosen.entries()) {
    const gap = random.int(4, 12) * 10;
    const values = {
      name: NAMES[rate.currency],
      code: rate.currency,
      day: spellDay(rate.day),
      old: formatQuote(rate.published),
      quote: formatQuote(rate.published + gap),
      gap: formatQuote(gap),
    };
    const kind = (["restated", "withdrawn", "rescinded", "moved", "queried"] as const)[at % 5] ?? "queried";
    if (kind === "rescinded") early.push(phrase(random, WORDINGS.restated, values));
    (kind === "rescinded" || random.chance(0.3) ? late : early).push(phrase(random, WORDINGS[kind], values));
    if (kind === "withdrawn") rate.final = null;
    else if (kind === "restated" || kind === "moved") rate.final = rate.published + gap;
  }
  const notices = [...random.shuffle(early), ...random.shuffle(late)].map(
    (text, at) => `## Notice ${at + 1}\n\n${text}\n`,
  );
  return `# Treasury notices, oldest first\n\nFigures are quoted in the same way as in the rates file.\n\n${notices.join("\n")}`;
}
