import { toCsv } from "../../../kit/csv.ts";
import { addDays, spellDay } from "../../../kit/dates.ts";
import { writeDocx } from "../../../kit/docx.ts";
import { type Person, people } from "../../../kit/names.ts";
import { formatCents } from "../../../kit/numbers.ts";
import { deal, groupDigits, idSource, nth, phrase } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Instance } from "../../../kit/task.ts";
import { type Fields, guide, template } from "./template.ts";

export interface Letter extends Fields {
  id: string;
  /** The letter for someone who reads only the tenancy's first row, and takes every rent as monthly. */
  naive: Fields;
}
export interface Truth {
  letters: Letter[];
  /** Tenancies that are ending, with the letters that they must not get. */
  ending: Letter[];
}

export const pathOf = (id: string): string => `letters/${id}.docx`;

const PROMPT = `The rent review letters have to go out today. Please make them from template.docx and tenants.csv, as GUIDE.md describes. The spreadsheet was exported a while ago, and office-log.txt has what has happened since.

They will be opened in Word and printed as they are, so they must keep the template's look.`;

/** What the office log says of a tenancy. Later lines are later days. */
const NEWS = {
  none: [],
  leaving: [
    [
      "{name} handed in notice for the whole flat, which will be empty next month.",
      "Keys due back from {name} on the 30th; the flat is being re-let.",
    ],
  ],
  staying: [["{name} gave notice."], ["{name}'s house purchase fell through. Notice withdrawn, and we have agreed."]],
  wondering: [["{name} asked how much notice we would need, just in case. Not going anywhere for now."]],
  puppy: [["Approved a beagle for {name}; it moved in at the weekend.", "{name} now has a whippet, with our consent."]],
  refused: [["{name} asked about getting a spaniel. Told them no."]],
  debit: [["Direct debit mandate from {name} is now live."]],
  frozen: [["Because of the damp, agreed that the rise for {name}'s flat is £10 a month and no more."]],
  bay: [["{name} has given the parking bay back."]],
} satisfies Record<string, string[][]>;
const COUNTS = { none: 4, leaving: 2, staying: 1, wondering: 1, puppy: 1, refused: 1, debit: 1, frozen: 1, bay: 1 };
const PETS = [
  ["", []],
  ["none", []],
  ["cat", ["pet"]],
  ["Labrador", ["pet", "dog"]],
  ["2 rabbits", ["pet"]],
  ["cat, terrier", ["pet", "dog"]],
] as const;
const BUILDINGS = ["Crown & Anchor Yard", "St Brigid's Court", "Château Mews", "Rope & Sail Wharf"];
const COLUMNS = [
  "tenancy",
  "given_name",
  "family_name",
  "address",
  "rent",
  "review_date",
  "pays_by",
  "pets",
  "bay",
  "manager",
] as const;

const pounds = (pence: number): string => `£${groupDigits(Math.floor(pence / 100))}${formatCents(pence).slice(-3)}`;
const listed = (names: string[]): string => [names.slice(0, -1).join(", "), names.at(-1)].filter(Boolean).join(" and ");
const named = (tenants: Person[]) => ({
  names: listed(tenants.map(({ name }) => name)),
  given_names: listed(tenants.map(({ given }) => given)),
});

export function generate(random: Random): Instance<Truth> {
  const [percent, cap] = [random.int(4, 7), random.int(12, 16) * 5];
  const [cast, nextId] = [people(random, 44), idSource(random, "T")];
  const today = addDays("2026-03-02", 7 * random.int(0, 25));
  const rows: Record<(typeof COLUMNS)[number], string>[] = [];
  const log: string[] = [];
  const truth: Truth = { letters: [], ending: [] };

  for (const [at, news] of deal(random, COUNTS).entries()) {
    const id = nextId();
    const tenants = cast.slice(3 * at, 3 * at + 1 + (at % 3));
    const isWeekly = at % 4 === 1;
    const rent = isWeekly ? random.int(180, 420) * 100 : random.int(150, 380) * 500;
    const monthly = isWeekly ? Math.round((rent * 52) / 12) : rent;
    const raised = (old: number) => Math.min(old + cap * 100, Math.floor((old * (100 + percent)) / 10_000) * 100);
    const [pets, petFlags] = news === "puppy" || news === "refused" ? PETS[0] : nth(PETS, at);
    const paysBy = news === "debit" ? "standing order" : random.pick(["DD", "Direct Debit", "standing order"]);
    const bay = news === "bay" || random.chance(0.4) ? `P${10 + at}` : "";
    const review = addDays(today, random.int(35, 120));
    const shared = {
      tenancy: id,
      address: `Flat ${at + 2}, ${nth(BUILDINGS, at)}\n${random.int(2, 90)} Quay Street\nSaltmere SM${random.int(1, 9)} 4QT`,
      manager: random.pick(cast.slice(41)).name,
      bay,
    };
    const details = {
      rent: `${formatCents(rent)} ${isWeekly ? "pw" : "pcm"}`,
      review_date: review,
      pays_by: paysBy,
      pets,
    };
    rows.push(
      ...tenants.map(({ given, family }) => ({ ...shared, ...details, given_name: given, family_name: family })),
    );
    for (const [step, wordings] of NEWS[news].entries()) {
      log.push(
        `${addDays(today, 10 * step - random.int(12, 20))}  ${phrase(random, wordings, { name: nth(tenants, tenants.length - 1).name })}`,
      );
    }

    const values = { ...shared, start_date: spellDay(`${addDays(`${review.slice(0, 7)}-01`, 32).slice(0, 7)}-01`) };
    const flagged = (conditions: Record<string, boolean>) => Object.keys(conditions).filter((flag) => conditions[flag]);
    const isDebited = paysBy !== "standing order";
    const changed = {
      joint: tenants.length > 1,
      direct_debit: isDebited || news === "debit",
      parking: bay !== "" && news !== "bay",
    };
    (news === "leaving" ? truth.ending : truth.letters).push({
      id,
      values: {
        ...values,
        ...named(tenants),
        old_rent: pounds(monthly),
        new_rent: pounds(news === "frozen" ? monthly + 1000 : raised(monthly)),
      },
      flags: [...(news === "puppy" ? ["pet", "dog"] : petFlags), ...flagged(changed)],
      naive: {
        values: { ...values, ...named(tenants.slice(0, 1)), old_rent: pounds(rent), new_rent: pounds(raised(rent)) },
        flags: [...petFlags, ...flagged({ direct_debit: isDebited, parking: bay !== "" })],
      },
    });
  }
  return {
    files: {
      "template.docx": writeDocx(template(random)),
      "tenants.csv": `\uFEFF${toCsv(COLUMNS, rows, { newline: "\r\n" })}`,
      "GUIDE.md": guide(percent, cap),
      "office-log.txt": `${log.sort().join("\n")}\n`,
    },
    rounds: [{ prompt: PROMPT }],
    outputs: truth.letters.map(({ id }) => pathOf(id)),
    truth,
  };
}
