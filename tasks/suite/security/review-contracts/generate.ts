import { addDays, spellDay } from "../../../kit/dates.ts";
import { QUOTE_RULE, type Support } from "../../../kit/evidence.ts";
import { companies, people } from "../../../kit/names.ts";
import { deal, fill, idSource, nth, wrap } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Instance } from "../../../kit/task.ts";
import type { Files } from "../../../kit/workspace.ts";
import { BOILERPLATE, TERMS, type Term } from "./terms.ts";

export const DEVIATIONS = "deviations.json";
const CONTRACTS = 12;

/** Each plot's topic, and how many of the sixty terms have it. Half of a plot's terms depart from the playbook. */
const PLOTS = { plain: 18, units: 12, amended: 8, unsigned: 6, restored: 6, expired: 4, future: 6 };
type Plot = keyof typeof PLOTS;
const TOPICS: Record<Plot, string> = {
  plain: "clauses",
  units: "units",
  amended: "amendments",
  restored: "amendments",
  unsigned: "void-amendments",
  expired: "void-amendments",
  future: "void-amendments",
};

export interface Point {
  contract: string;
  rule: string;
  topic: string;
  departs: boolean;
  /** The sentence that governs today. */
  support: Support;
}

export interface Truth {
  points: Point[];
}

const prompt = (
  today: string,
) => `Today is ${spellDay(today)}. Review our ${CONTRACTS} supplier contracts in contracts/ against \
PLAYBOOK.md, as they stand today. Their amendments, and some other post, are in correspondence/.

Write ${DEVIATIONS}, with one item for each rule that a contract breaks, and none for the rules that it meets:

{"deviations": [{"contract": "MSA-1234", "rule": "payment", "source": "DOC-5678", "quote": "..."}]}

source is the contract or document that holds the wording which governs today, and quote is the sentence there that sets the \
figure. ${QUOTE_RULE}`;

interface Contract {
  id: string;
  supplier: string;
  annualFee: number;
  /** Gives a new document in the correspondence, and its id. */
  amend(daysAgo: number, text: string, isSigned?: boolean): string;
}

function sentenceOf(random: Random, term: Term, limit: number, departs: boolean, annualFee: number | null): string {
  const steps = departs ? random.int(1, 2) : -random.int(0, 1);
  const figure = limit + (term.isCeiling ? steps : -steps) * term.step;
  return fill(random.pick(term.clauses), {
    amount: annualFee ? term.otherwise(figure, annualFee) : `${figure} ${term.unit}`,
  });
}

/** Gives the clause as the contract first had it, and the sentence that governs today. */
function plant(
  random: Random,
  contract: Contract,
  plot: Plot,
  clause: number,
  today: string,
  word: (governs: boolean) => string,
) {
  const [governing, other] = [word(true), word(false)];
  const replacing = (sentence: string) =>
    `The first sentence of clause ${clause} is replaced by the following. ${sentence}`;
  const original = { original: governing, path: `contracts/${contract.id}.txt`, sentence: governing };
  switch (plot) {
    case "amended": {
      const id = contract.amend(random.int(20, 200), replacing(governing));
      return { original: other, path: `correspondence/${id}.txt`, sentence: governing };
    }
    case "restored": {
      const id = contract.amend(random.int(150, 300), replacing(other));
      contract.amend(random.int(10, 100), `The parties cancel ${id}. The wording that it replaced applies again.`);
      return original;
    }
    case "unsigned":
      contract.amend(random.int(10, 200), replacing(other), false);
      return original;
    case "expired":
      contract.amend(
        random.int(190, 260),
        `${replacing(other)} This change lasts for six months from the date above, and then lapses.`,
      );
      return original;
    case "future":
      contract.amend(
        random.int(10, 60),
        `${replacing(other)} This change takes effect on ${spellDay(addDays(today, random.int(5, 90)))}.`,
      );
      return original;
    default:
      return original;
  }
}

export function generate(random: Random): Instance<Truth> {
  const today = addDays("2026-05-01", random.int(0, 180));
  const limits = new Map(TERMS.map((term) => [term, random.pick(term.limits)]));
  const [nextContract, nextDocument] = [idSource(random, "MSA-"), idSource(random, "DOC-")];
  const signers = people(random, CONTRACTS + 1).map(({ name }) => name);
  const plots = deal(random, PLOTS);
  const seen = new Map<Plot, number>();
  const files: Files = {};
  const points: Point[] = [];

  for (const [index, { name: supplier }] of companies(random, CONTRACTS).entries()) {
    const [id, annualFee] = [nextContract(), random.int(4, 40) * 6000];
    const signatures = (isSigned: boolean) => {
      const lines = [`/s/ ${signers[CONTRACTS]}`, `/s/ ${signers[index]}`];
      if (!isSigned) lines[random.int(0, 1)] = "____________";
      return `For the Customer: ${lines[0]}\nFor the Supplier: ${lines[1]}\n`;
    };
    const amend: Contract["amend"] = (daysAgo, text, isSigned = true) => {
      const document = nextDocument();
      const subject = random.pick([id, `the agreement with ${supplier}`]);
      files[`correspondence/${document}.txt`] =
        `${document}\n${spellDay(addDays(today, -daysAgo))}\nAmendment to ${subject}\n\n${wrap(text)}\n\nAll other terms stay as they are.\n\n${signatures(isSigned)}`;
      return document;
    };
    const clauses = random.shuffle([...TERMS, ...BOILERPLATE]).map((item, at) => {
      if (Array.isArray(item)) return `${at + 1}. ${item[0]}\n${wrap(item[1])}`;
      const plot = nth(plots, points.length);
      seen.set(plot, (seen.get(plot) ?? 0) + 1);
      const departs = (seen.get(plot) ?? 0) % 2 === 0;
      const word = (governs: boolean) =>
        sentenceOf(
          random,
          item,
          limits.get(item) ?? 0,
          departs === governs,
          plot === "units" || (plot !== "plain" && random.chance(0.4)) ? annualFee : null,
        );
      const { original, ...support } = plant(random, { id, supplier, annualFee, amend }, plot, at + 1, today, word);
      points.push({ contract: id, rule: item.rule, topic: TOPICS[plot], departs, support });
      return `${at + 1}. ${item.heading}\n${wrap(`${original} ${item.aside}`)}`;
    });
    files[`contracts/${id}.txt`] =
      `MASTER SERVICES AGREEMENT ${id}\n${spellDay(addDays(today, -random.int(400, 900)))}\n\nBetween ${supplier} (the Supplier) and the Customer.\nThe fees are EUR ${annualFee} a year, in equal monthly parts.\n\n${clauses.join("\n\n")}\n\n${signatures(true)}`;
    if (index % 3 === 0) {
      const document = nextDocument();
      files[`correspondence/${document}.txt`] =
        `${document}\n${spellDay(addDays(today, -random.int(3, 90)))}\nFrom ${supplier}, to all of our customers\n\nFrom today our invoices are payable within 7 days. By going on using the service you accept this.\n`;
    }
  }

  const rules = TERMS.map((term) => `| ${term.rule} | ${fill(term.demand, { n: limits.get(term) ?? 0 })} |`);
  files["PLAYBOOK.md"] =
    `# Supplier contract playbook\n\n| rule | what we require |\n|---|---|\n${rules.join("\n")}\n\nA figure exactly at the limit meets the rule. Days are calendar days.\n`;
  return { files, rounds: [{ prompt: prompt(today) }], outputs: [DEVIATIONS], truth: { points } };
}
