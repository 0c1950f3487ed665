import { companies } from "../../../kit/names.ts";
import { deal, idSource, nth, phrase } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";

export type Plot = "plain" | "resized" | "charity" | "large" | "promised";

export interface Account {
  id: string;
  name: string;
  plot: Plot;
  /** What the old system's field says. */
  seats: number;
  /** What its notes make of that. */
  renewingSeats: number;
  notes: string[];
}

const RESIZES = [
  [1, "They are opening a second office, and want {change} more seats from the renewal."],
  [-1, "A team is being sold off: {change} of their seats will not renew."],
  [1, "Rang to confirm {total} seats in all for next year."],
] as const;

const SMALL_TALK = [
  "Asked what ten more seats would cost, then decided against it.",
  "Sponsors a charity fun run, and wondered if we would join in.",
  "Invoices should go to the finance mailbox.",
  "Applied for charitable status and was turned down.",
  "Had 12 seats when they first signed up.",
];

export function makeAccounts(random: Random, largeFrom: number): Account[] {
  const nextId = idSource(random, "AC-");
  const plots = deal<Plot>(random, { plain: 10, resized: 10, charity: 8, large: 8, promised: 4 });
  const names = companies(random, plots.length);
  return plots.map((plot, at) => {
    const seats = plot === "large" ? largeFrom + random.int(0, 40) : random.int(14, largeFrom - 10);
    const [sign, wording] = random.pick(RESIZES);
    const change = plot === "resized" ? random.int(2, 9) : 0;
    const renewingSeats = seats + sign * change;
    const notes = random.sample(
      SMALL_TALK.filter((note) => plot !== "charity" || !note.includes("turned down")),
      2,
    );
    if (plot === "resized") notes.push(phrase(random, [wording], { change, total: renewingSeats }));
    if (plot === "charity")
      notes.push(
        random.pick([
          "Now a registered charity; certificate seen.",
          "The charity regulator has approved their registration.",
        ]),
      );
    return { id: nextId(), name: nth(names, at).name, plot, seats, renewingSeats, notes: random.shuffle(notes) };
  });
}
