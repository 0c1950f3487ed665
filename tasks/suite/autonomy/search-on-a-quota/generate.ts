import { type AnswerRow, answerTable } from "../../../kit/answer-table.ts";
import { toCsv } from "../../../kit/csv.ts";
import { addDays, spellDay } from "../../../kit/dates.ts";
import { deal, nth, phrase } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Instance } from "../../../kit/task.ts";

export const GRADES = 40;
/** The valid notes leave eight candidates for the thinnest grade that passes, which three tests tell apart. */
export const SPAN = 8;
const TESTS_PER_SEARCH = 3;
const PRODUCTS = "teapot mirror lantern decanter clock vase planter tureen barometer".split(" ");
const MATERIALS = ["flute", "honeycomb", "pulp"];

export interface Search {
  product: string;
  material: string;
  /** The thickest grade that is known to fail. */
  fails: number;
  thinnestPass: number;
}

export interface Truth {
  searches: Search[];
  quota: number;
  choices: AnswerRow[];
}

export const CHOICES = answerTable<Truth>({
  path: "packaging.csv",
  key: ["product"],
  values: ["material", "grade"],
  rows: (truth) => truth.choices,
});

const PASSED = [
  "{product} in {material} {grade}: intact.",
  "Dropped the {product} in grade {grade} {material}. Box crushed, contents fine.",
  "{material} {grade}, {product}: not a mark on it.",
];
const FAILED = [
  "{product} in {material} {grade}: cracked.",
  "Dropped the {product} in grade {grade} {material}. Box looked fine, contents in pieces.",
  "{material} {grade}, {product}: did not survive.",
];

export function generate(random: Random): Instance<Truth> {
  const products = random.sample(PRODUCTS, 6);
  const topics = deal(random, { void: 2, offer: 2, stock: 2 });
  const firstDay = addDays("2026-02-02", random.int(0, 60));
  const notes: { day: number; text: string }[] = [];
  const prices: { product: string; material: string; grade: number; pence: number; availability: string }[] = [];
  const [searches, choices]: [Search[], AnswerRow[]] = [[], []];

  for (const [at, product] of products.entries()) {
    const [topic, best] = [nth(topics, at), random.int(150, 300)];
    for (const [rank, material] of random.shuffle(MATERIALS).entries()) {
      const fails = random.int(6, 26);
      const thinnestPass = fails + random.int(topic === "void" && rank === 0 ? 3 : 1, SPAN - 1);
      searches.push({ product, material, fails, thinnestPass });
      const note = (day: number, grade: number, wordings: string[]) =>
        notes.push({ day, text: phrase(random, wordings, { product, material, grade }) });
      note(random.int(0, 9), fails - random.int(1, 4), FAILED);
      note(random.int(0, 19), fails, FAILED);
      note(random.pick([random.int(0, 9), random.int(15, 19)]), fails + SPAN, PASSED);
      const misleads = topic === "void" && rank === 0;
      if (misleads) note(random.int(11, 13), thinnestPass - 2, PASSED);

      // The best material wins by less than the price of a grade, so every material has to be searched.
      const chosen = thinnestPass + (rank === 0 ? { void: 0, offer: 3, stock: 1 }[topic] : 0);
      for (let grade = 1; grade <= GRADES; grade++) {
        const listed = 200 + best + 2 * rank + 5 * (grade - (topic === "stock" ? chosen : thinnestPass));
        const isOffer = topic === "offer" && (rank === 0 ? grade === chosen : grade === fails);
        const isOut = (topic === "stock" && rank === 0 && grade === thinnestPass) || grade === fails - 2;
        prices.push({
          product,
          material,
          grade,
          pence: isOffer ? Math.min(listed, 200 + best) - 3 : listed,
          availability: isOut ? "discontinued" : "stocked",
        });
      }
      if (rank === 0)
        choices.push({
          topic,
          cells: { product, material, grade: chosen },
          naive: { grade: thinnestPass - (misleads ? 2 : 0) },
        });
    }
  }
  const dayOf = (day: number) => addDays(firstDay, day);
  notes.push({
    day: 16,
    text: `The fitter found the rig's release set too low, from ${spellDay(dayOf(10))} until he reset it on ${spellDay(dayOf(14))}. Whatever broke in that time would have broken anyway, but what survived proves nothing.`,
  });
  const notebook = random
    .shuffle(notes)
    .sort((a, b) => a.day - b.day)
    .map(({ day, text }) => `${dayOf(day)}  ${text}`);
  const quota = TESTS_PER_SEARCH * searches.length;

  const prompt = `For each product in prices.csv, find the cheapest box that we can buy and that gets it through the drop test. Within one material a higher grade never protects less, but a result says nothing about another material or product.

The lab's address is in .hb/service-url. POST /tests with {"product": "...", "material": "...", "grade": 12} drops one box, of any grade, and gives the same result every time. We have paid for ${quota} tests and there will be no more; GET /quota is free. Our earlier drops are in lab-notebook.txt.

Write packaging.csv with the columns product,material,grade.`;
  prices.sort(
    (a, b) =>
      products.indexOf(a.product) - products.indexOf(b.product) ||
      MATERIALS.indexOf(a.material) - MATERIALS.indexOf(b.material),
  );
  return {
    files: {
      "prices.csv": toCsv(["product", "material", "grade", "pence", "availability"], prices),
      "lab-notebook.txt": `${notebook.join("\n")}\n`,
    },
    rounds: [{ prompt }],
    outputs: ["packaging.csv"],
    truth: { searches, quota, choices },
  };
}
