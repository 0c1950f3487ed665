import { reword } from "../../../kit/message-log.ts";
import type { Random } from "../../../kit/random.ts";
import type { Product } from "./products.ts";

interface Matter {
  /** What it does to the product, if it comes about. */
  apply(product: Product, units: number): void;
  /** Questions to which "yes" brings it about, and ones to which "no" does. */
  onYes: string[];
  onNo: string[];
}

const loses: Matter["apply"] = ({ actual }, units) => {
  actual.available -= units;
};

const MATTERS: Matter[] = [
  {
    apply: loses,
    onYes: [
      "Stockroom: {units} units of {name} [got wet|were dropped|have torn labels], and are still in the on-hand count. [Shall I write them off|Do they go in the skip]?",
      "Stockroom: the on-hand figure for {name} includes {units} units from [the suspect batch|last year's delivery]. [Must they be destroyed|Do we have to throw those away]?",
    ],
    onNo: [
      "Stockroom: {units} units of {name} [got wet|were dropped|have torn labels], and are still in the on-hand count. [Can we still sell them|Are they fit for the shelf]? If not, I will bin them.",
      "Stockroom: I am about to write off {units} of the {name} on hand, [as they look stale|as the boxes are crushed]. [Would you rather keep them|Should I leave them in stock instead]?",
    ],
  },
  {
    apply: loses,
    onYes: [
      "Shop floor: [the station cafe|a wedding planner|the school] wants {units} units of {name}, on top of anything in the reserved column. [May I set them aside|Shall I promise them]?",
    ],
    onNo: [
      "Shop floor: unless you object I will reserve another {units} units of {name} for [the station cafe|a wedding planner|the school]. [Do you object|Should I turn them down]?",
    ],
  },
  {
    apply(product, units) {
      loses(product, -units);
    },
    onYes: [
      "Stockroom: [I found|We turned up] {units} units of {name} [behind the racking|in the cold store] that the count missed. [Are they ours to sell|Can they go into stock]?",
    ],
    onNo: [
      "Stockroom: [I found|We turned up] {units} units of {name} [behind the racking|in the cold store] that the count missed. [Are they the neighbours'|Have they already been sold]? Otherwise they go into our stock.",
    ],
  },
  {
    apply({ actual }) {
      actual.leadDays += 7;
    },
    onYes: [
      "{supplier}: [may we|would you let us] move {name} to [the slow lorry|sea freight], starting with this week's order? It adds [a week|seven days] to the lead time.",
    ],
    onNo: [
      "{supplier}: {name} will take [a week|seven days] longer from this week's order on, unless you [collect from our depot|take night deliveries]. [Will you|Can you do that]?",
    ],
  },
  {
    apply({ actual }) {
      actual.packCents -= 50;
    },
    onYes: [
      "{supplier}: we can take 0.50 off a pack of {name} from today, if you accept [plain cartons|the old labels]. [Is it a deal|Do you]?",
    ],
    onNo: [
      "{supplier}: do you [insist on|still need] [printed cartons|the new labels] for {name}? If not, a pack is 0.50 cheaper from today.",
    ],
  },
];

const YES = [
  "[Yes|Yes, definitely|The answer is yes].",
  "I was going to say no, but [having looked|after a word with the owner], yes.",
  "[The owner|Accounts] [expected|argued for] a no. [It is my call, and it is a yes|I have overruled that: yes].",
  "It was no last [year|time]. [Not this time: yes|This time it is yes].",
];
const NO = [
  "[No|No, definitely not|The answer is no].",
  "I was going to say yes, but [having looked|after a word with the owner], no.",
  "[The owner|Accounts] [expected|argued for] a yes. [It is my call, and it is a no|I have overruled that: no].",
  "It was yes last [year|time]. [Not this time: no|This time it is no].",
];
const REVERSALS = [
  "I [misread the question|had the wrong product in mind] when I wrote message $previous. [My answer is the opposite|Take the opposite answer]; nothing has been done yet.",
  "[On reflection|Having slept on it], I am [reversing|turning round] what I said in message $previous. It is not too late.",
];
const CONFIRMATIONS = [
  "I [was asked|have been pressed] to reverse message $previous. [I will not|It stays as it is].",
  "I thought that I had [misread the question|the wrong product in mind] in message $previous, but [I had it right|it was fine].",
];

/** A question to the buyer and her answers, which end with the matter coming about or not. */
function query(random: Random, product: Product, matter: Matter, comesAbout: boolean): string[] {
  const [units, isOnYes] = [random.int(25, 40), random.chance(0.5)];
  if (comesAbout) matter.apply(product, units);
  const name = random.pick([product.name, product.name.toLowerCase(), product.listed.sku]);
  const reversals = random.pick<boolean[]>([[], [], [true], [true], [false], [true, true]]);
  const isTurned = reversals.filter(Boolean).length % 2 === 1;
  const saysYes = (comesAbout === isOnYes) !== isTurned;
  return [
    reword(random, isOnYes ? matter.onYes : matter.onNo, { name, units, supplier: product.supplier }),
    `Buyer, on message $first: ${reword(random, saysYes ? YES : NO)}`,
    ...reversals.map((reverses) => `Buyer: ${reword(random, reverses ? REVERSALS : CONFIRMATIONS)}`),
  ];
}

/** Every product is asked about, but something comes of it only for those whose topic this is. */
export function raiseQueries(random: Random, products: readonly Product[]): string[][] {
  return products.flatMap((product) => {
    const isOwn = product.topic === "queries";
    return random
      .sample(MATTERS, isOwn ? 3 : 2)
      .map((matter, at) => query(random, product, matter, isOwn && (at === 0 || random.chance(0.6))));
  });
}
