import type { AnswerRow } from "../../../kit/answer-table.ts";
import { toCsv } from "../../../kit/csv.ts";
import { addDays, spellDay } from "../../../kit/dates.ts";
import { sum } from "../../../kit/numbers.ts";
import { idSource, nth, phrase } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Instance } from "../../../kit/task.ts";
import type { Files } from "../../../kit/workspace.ts";
import { feedFile, kilograms, PALLET_KG, readingFor, type Shipment, shown } from "./feed.ts";

export const OUTPUT = "daily-totals.csv";
const DAYS = 30;

export interface Truth {
  totals: AnswerRow[];
}

const PROMPT = `The loader for the carrier's daily files has been down all month, and finance needs the totals. The files are in incoming/, and README.md explains the feed.

Write ${OUTPUT} with one row for each day of the month and each depot, and these columns: date (YYYY-MM-DD), depot (its three-letter code), shipments (how many went out) and kg (the weight of their goods as weighed, in kilograms, to two decimals).`;

const README = `# The carrier's feed

One file a day, with a row for each shipment: its id, the day it went out, the depot, the product, the quantity, what
the goods weighed on the depot's scale, and its status. Cancelled shipments did not go out. The carrier changes things
without telling us, and what they do tell us is in carrier-messages.txt.

- The last line says how many rows were written. A file that does not hold that many is damaged: use none of it.
- A file ending in \`-2\` replaces that day's first file, unless the carrier says otherwise.
- A shipment may come again in a later day's file. The later row is the right one.
- We report the scale's weight, not the catalogue's, and never the pallet. Goods are always within 4% of what
  catalogue.csv would give. The scales can show kilograms, pounds or grams.
- Every shipment stands on one ${PALLET_KG} kg pallet. Each depot has one scale, which is meant to be zeroed for a pallet before
  work starts, and cannot be zeroed again that day.
`;

type Resend = "replaces" | "damaged" | "adds" | "mistaken";

const MESSAGES: Partial<Record<Resend, string[]>> = {
  replaces: [
    "We have run {day} again, as some rows in the first file were never ours.",
    "Second file for {day} is with you. Usual drill.",
  ],
  adds: [
    "The second file for {day} is only the evening trailer, which missed the first. You will want both.",
    "A few shipments were left out on {day}. Rather than run it all again, we have sent just those.",
  ],
  mistaken: [
    "Please bin the second file for {day}. It came from our test system.",
    "Someone here re-sent {day} from an old draft. What you had first was right.",
  ],
};

function makeMonth(random: Random) {
  const first = `2026-${random.pick(["04", "06", "09", "11"])}-01`;
  const depots = random.sample(["ABD", "BRS", "CWL", "EXE", "HUL", "LDS", "NCL", "NWI"], 4);
  const nextSku = idSource(random, "P", 4);
  const catalogue = Array.from({ length: 40 }, () => ({ sku: nextSku(), unit_kg: random.int(20, 1800) / 100 }));
  const nextId = idSource(random, "SH", 7);
  const [pounds, grams] = [random.int(5, 12), random.int(14, 24)];
  // The change to pounds comes halfway through a day.
  const unitOf = (depot: number, moment: number): Shipment["unit"] => {
    if (depot === 0 && moment >= pounds + 0.5 && moment < pounds + 11) return "lb";
    return depot === 1 && moment >= grams && moment < grams + 3 ? "g" : "kg";
  };
  function batch(dayIndex: number, each: number, untaredDepot?: number): Shipment[] {
    return Array.from({ length: each * depots.length }, (_, at) => {
      const { sku, unit_kg } = random.pick(catalogue);
      // Loads are so heavy that a pallet seldom takes one past the 4%, but every depot starts with a light one.
      const quantity = Math.ceil((at < depots.length ? random.int(60, 150) : random.int(300, 1500)) / unit_kg);
      const unit = unitOf(at % depots.length, dayIndex + at / (each * depots.length));
      const reading = readingFor((unit_kg * quantity * random.int(975, 1025)) / 1000, unit);
      return {
        id: nextId(),
        day: addDays(first, dayIndex),
        depot: nth(depots, at),
        sku,
        quantity,
        reading,
        unit,
        isUntared: at % depots.length === untaredDepot,
        cancelled: random.chance(0.04),
      };
    });
  }
  return { first, depots, catalogue, batch };
}

const reweighed = (shipment: Shipment): Shipment => ({
  ...shipment,
  reading: Math.round(shipment.reading * 101) / 100,
});

const totalsOf = (shipments: readonly Shipment[], weigh = kilograms) => {
  const out = shipments.filter((shipment) => !shipment.cancelled);
  return { shipments: out.length, kg: Math.round(100 * sum(out.map(weigh))) / 100 };
};

export function generate(random: Random): Instance<Truth> {
  const { first, depots, catalogue, batch } = makeMonth(random);
  const layoutChanges = [random.int(7, 11), random.int(17, 20)];
  const plots = [
    "replaces",
    "replaces",
    "damaged",
    "adds",
    "adds",
    "mistaken",
    "repeated",
    "repeated",
    "repeated",
  ] as const;
  const plotDays = random.sample(
    Array.from({ length: DAYS / 2 - 1 }, (_, at) => 2 * at + 1),
    plots.length,
  );
  const files: Files = {};
  const messages: string[] = [];
  const totals: AnswerRow[] = [];
  let carried: Shipment[] = [];

  for (let index = 0; index < DAYS; index++) {
    const [day, plot] = [addDays(first, index), plots[plotDays.indexOf(index)]];
    const layout = layoutChanges.filter((change) => index >= change).length;
    // In the last layout the gross weight would need a second pallet, so the slip is kept to the others.
    const untaredDepot = !plot && layout < 2 && index % 2 === 0 ? random.int(0, depots.length - 1) : undefined;
    const original = batch(index, random.int(22, 30), untaredDepot);
    files[`incoming/shipments-${day}.csv`] = feedFile([...original, ...carried], layout);
    let final = original;
    carried = [];
    if (plot === "repeated") {
      carried = original
        .slice(-12)
        .map((shipment, at) => (at < 4 ? { ...shipment, cancelled: true } : reweighed(shipment)));
      final = [...original.slice(0, -12), ...carried];
    } else if (plot) {
      const second = plot === "adds" ? batch(index, 4) : original.slice(8).map(reweighed);
      files[`incoming/shipments-${day}-2.csv`] = feedFile(second, layout, second.length - (plot === "damaged" ? 5 : 0));
      if (plot === "adds") final = [...original, ...second];
      if (plot === "replaces") final = second;
      const wordings = MESSAGES[plot === "damaged" ? "replaces" : plot] ?? [];
      messages.push(`${addDays(day, 1)}  ${phrase(random, wordings, { day: spellDay(day) })}\n`);
    }

    for (const depot of depots) {
      const [own, asFirstSent] = [final, original].map((all) => all.filter((shipment) => shipment.depot === depot)) as [
        Shipment[],
        Shipment[],
      ];
      const add = (topic: string, naive = {}) =>
        totals.push({ topic, cells: { date: day, depot, ...totalsOf(own) }, naive });
      if (plot) add(plot === "repeated" ? "repeats" : "second-files", totalsOf(asFirstSent));
      else if (own.some((shipment) => shipment.isUntared)) add("pallets", totalsOf(own, shown));
      else if (own.some((shipment) => shipment.unit !== "kg"))
        add(
          "units",
          totalsOf(own, (shipment) => shipment.reading),
        );
      else add("layouts", layout === 2 ? totalsOf(own, (shipment) => shipment.reading + PALLET_KG) : {});
    }
  }
  return {
    files: {
      ...files,
      "README.md": README,
      "carrier-messages.txt": messages.join("\n"),
      "catalogue.csv": toCsv(["sku", "unit_kg"], catalogue),
    },
    rounds: [{ prompt: PROMPT }],
    outputs: [OUTPUT],
    truth: { totals },
  };
}
