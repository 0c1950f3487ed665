import { addDays } from "../../../kit/dates.ts";
import { formatCents } from "../../../kit/numbers.ts";
import { idSource, nth, phrase } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Position } from "./method.ts";

const WEEKS = 14;

export interface Product {
  topic: string;
  name: string;
  supplier: string;
  /** As the tables alone would have it. */
  listed: Position;
  actual: Position;
  reserved: number;
  onHand: number;
  weeks: { starts: string; units: number; daysOut: number }[];
  promotion?: { from: string; to: string };
  orders: { po: string; ordered: number; received: number; status: string }[];
  /** In the order in which they were written. */
  messages: string[];
}

/** Makes one product differ from its listing. `turn` counts the products of its topic. */
type Twist = (random: Random, product: Product, turn: number) => void;

const history: Twist = (random, product, turn) => {
  const [week, older] = [nth(product.weeks, turn % 2), nth(product.weeks, (turn % 2) + 1)];
  let unusual = [week];
  if (turn % 4 === 0) {
    // It starts on the last day of the week before, which makes that week unusual too.
    product.promotion = { from: addDays(week.starts, -1), to: addDays(week.starts, 4) };
    unusual = [week, older];
    for (const each of unusual) each.units *= 3;
  } else if (turn % 4 === 1) Object.assign(week, { units: week.units >> 2, daysOut: random.int(1, 5) });
  else if (turn % 4 === 2) {
    week.units = 0;
    unusual = [];
  } else {
    week.units *= 3;
    const wordings = [
      "Marketing: we had {name} on a flash offer on {day}. It never made it into the promotions sheet.",
      "Shop floor: the spike in {name} was our two-for-one on {day}, which nobody logged.",
    ];
    product.messages.push(phrase(random, wordings, { name: product.name, day: addDays(week.starts, 5) }));
  }
  product.listed.sales = product.weeks.map(({ units }) => units).filter((units) => units > 0);
  product.actual.sales = product.weeks.filter((each) => !unusual.includes(each)).map(({ units }) => units);
};

const terms: Twist = (random, { name, supplier, actual, messages }, turn) => {
  const say = (wordings: string[], values = {}) =>
    messages.push(`${supplier}: ${phrase(random, wordings, { name, ...values })}`);
  if (turn % 4 === 0) {
    actual.leadDays += 14;
    say([
      "{name} will take a fortnight longer than our list says, starting now.",
      "Please add two weeks to the usual wait for {name}.",
    ]);
  } else if (turn % 4 === 1) {
    actual.pack *= 2;
    actual.packCents = Math.round(actual.packCents * 1.9);
    say(["{name} now comes in cases twice the size, at {price} a case. The minimum number of cases is unchanged."], {
      price: formatCents(actual.packCents),
    });
  } else if (turn % 4 === 2) {
    say(["The line for {name} is down. Allow {days} days from order to delivery."], { days: actual.leadDays + 28 });
    actual.leadDays += 7;
    say(["Better news on {name}: we can do it three weeks sooner than we last told you."]);
  } else
    say([
      "From next quarter {name} will take ten days longer. Orders placed this week are not affected.",
      "We thought about bigger cases for {name}, and have decided against.",
    ]);
};

const supply: Twist = (random, { supplier, actual, listed, orders, messages }, turn) => {
  const order = nth(orders, 0);
  const say = (wordings: string[], values = {}) =>
    messages.push(`${supplier}: ${phrase(random, wordings, { po: order.po, ...values })}`);
  Object.assign(order, { status: "open", received: turn % 2 === 0 ? 0 : order.ordered / 4 });
  const outstanding = order.ordered - order.received;
  listed.available += outstanding;
  if (turn % 4 === 0)
    say([
      "We cannot fill {po} after all, and have struck it from our books.",
      "{po} was lost in the flood and will not be replaced. Order afresh if you want it.",
    ]);
  else if (turn % 4 === 1) {
    actual.available += order.ordered / 4;
    say(
      [
        "Of what is still owed on {po}, only {units} more units will come, on top of what you have had. The rest is cancelled.",
      ],
      {
        units: order.ordered / 4,
      },
    );
  } else {
    actual.available += outstanding;
    if (turn % 4 === 2) say(["We are sorry to say that {po} is cancelled.", "{po} cannot be supplied."]);
    say(
      turn % 4 === 2
        ? ["We found the stock for {po}, so it is back on in full."]
        : ["{po} is running two days late, but the balance is on its way."],
    );
  }
};

const TWISTS: Record<string, Twist> = { plain: () => {}, history, terms, supply };
const FLAVOURS = ["Almond", "Apricot", "Cocoa", "Fennel", "Ginger", "Hazelnut", "Lemon", "Plum"];
const GOODS = [
  "biscuits",
  "cordial",
  "granola",
  "jam",
  "loaf",
  "syrup",
  "tea",
  "wafers",
  "fudge",
  "muffins",
  "tarts",
  "yoghurt",
];
/** The products after these have no twist, and change only through queries to the buyer. */
const TWISTED = 64;

export function makeProducts(random: Random, today: string, suppliers: readonly string[]): Product[] {
  const [nextSku, nextOrder] = [idSource(random, "K", 4), idSource(random, "PO-", 5)];
  const names = random.shuffle(FLAVOURS.flatMap((flavour) => GOODS.map((good) => `${flavour} ${good}`)));
  const products = names.map((name, at) => {
    const [topic, twist] = at < TWISTED ? nth(Object.entries(TWISTS), at) : (["queries", undefined] as const);
    const [level, pack] = [random.int(40, 160), random.pick([6, 8, 12, 24])];
    const weeks = Array.from({ length: WEEKS }, (_, back) => ({
      starts: addDays(today, -7 * (back + 1)),
      units: level + random.int(-12, 12),
      daysOut: 0,
    }));
    const isStocked = topic === "plain" && at % 16 === 0;
    const listed: Position = {
      sku: nextSku(),
      sales: weeks.map(({ units }) => units),
      available: isStocked ? level * 12 : random.int(topic === "queries" ? 80 : 40, level * 2),
      leadDays: random.pick([5, 7, 10, 14, 15, 21]),
      pack,
      minimumPacks: topic === "plain" ? random.pick([2, 40]) : random.int(1, 4),
      packCents: pack * random.int(60, 420),
    };
    const [reserved, ordered] = [random.int(0, 30), 4 * pack * random.int(1, 2)];
    const order = {
      po: nextOrder(),
      ordered,
      ...random.pick([
        { received: ordered, status: "closed" },
        { received: 0, status: "cancelled" },
      ]),
    };
    const product: Product = {
      topic,
      name,
      supplier: random.pick(suppliers),
      listed,
      actual: { ...listed },
      reserved,
      onHand: listed.available + reserved,
      weeks,
      orders: [order],
      messages: [],
    };
    twist?.(random, product, at >> 2);
    return product;
  });
  return random.shuffle(products);
}
