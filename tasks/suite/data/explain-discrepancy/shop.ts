import { addDays } from "../../../kit/dates.ts";
import { companies } from "../../../kit/names.ts";
import { nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import { insertRows, type SqlValue } from "../../../kit/sqlite.ts";

export const SCHEMA = `CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT NOT NULL, kind TEXT, parent_id INTEGER REFERENCES customers (id));
CREATE TABLE orders (
  id INTEGER PRIMARY KEY,
  customer_id INTEGER NOT NULL REFERENCES customers (id),
  placed_on TEXT NOT NULL,
  status TEXT NOT NULL,
  goods_cents INTEGER NOT NULL, -- before any discount, without tax
  discount_cents INTEGER,
  delivery_cents INTEGER NOT NULL,
  tax_cents INTEGER NOT NULL
);
CREATE TABLE parcels (id INTEGER PRIMARY KEY, order_id INTEGER NOT NULL REFERENCES orders (id), shipped_on TEXT, voided INTEGER NOT NULL);
CREATE TABLE refund_events (refund_id INTEGER NOT NULL, order_id INTEGER NOT NULL REFERENCES orders (id), event TEXT NOT NULL, happened_on TEXT NOT NULL, cents INTEGER NOT NULL);
CREATE INDEX parcels_by_order ON parcels (order_id);
`;

export interface Order {
  placed: string;
  /** The day on which its last parcel left, or null if one has not. */
  completed: string | null;
  parcels: number;
  isInternal: boolean;
  isCancelled: boolean;
  goods: number;
  discount: number;
  delivery: number;
  tax: number;
  refund: { paid: string; cents: number } | null;
}

const CUSTOMERS = 90;
const ORDERS = 900;

/** The database, the same orders in plain terms, and the customers that Finance's notes name. */
export function makeShop(random: Random, firstDay: string) {
  const names = companies(random, CUSTOMERS).map(({ name }) => name);
  const ids = random.shuffle(names.map((_, at) => at + 1));
  const [flagged = 0, flaggedToo = 0, branch = 0, subBranch = 0, acquired = 0, sold = 0, rumoured = 0] = ids;
  const parents = new Map([
    [branch, flagged],
    [subBranch, branch],
    [nth(ids, 8), nth(ids, 9)],
  ]);
  const internal = [flagged, flaggedToo, branch, subBranch, acquired];
  const customers = names.map((name, at) => {
    const kind = [flagged, flaggedToo, sold].includes(at + 1) ? "internal" : random.pick(["trade", "retail", null]);
    return [at + 1, name, kind, parents.get(at + 1) ?? null];
  });

  const [orderRows, parcels, refunds]: [SqlValue[][], SqlValue[][], SqlValue[][]] = [[], [], []];
  const orders = Array.from({ length: ORDERS }, (_, at): Order => {
    const [id, customer, placed] = [
      10_001 + at,
      nth(ids, random.int(0, CUSTOMERS - 1)),
      addDays(firstDay, Math.floor((at * 60) / ORDERS) - 22),
    ];
    const isCancelled = random.chance(0.07);
    const goods = random.int(2000, 160_000);
    const money = {
      goods,
      discount: random.chance(0.25) ? Math.round(goods / 10) : 0,
      delivery: random.pick([0, 495, 995]),
      tax: Math.round(goods / 5),
    };
    const status = random.pick(
      isCancelled
        ? ["cancelled", "cancelled", "Cancelled", "canceled"]
        : ["confirmed", "confirmed", "confirmed", "cancel_declined"],
    );
    orderRows.push([id, customer, placed, status, goods, money.discount || null, money.delivery, money.tax]);

    const own = Array.from({ length: random.pick([0, 1, 1, 1, 1, 1, 2, 2, 3]) }, () => ({
      shipped: random.chance(0.04) ? null : addDays(placed, random.int(0, 9)),
      isVoided: random.chance(0.08),
    }));
    for (const { shipped, isVoided } of own) parcels.push([parcels.length + 1, id, shipped, Number(isVoided)]);
    const days = own.filter(({ isVoided }) => !isVoided).map(({ shipped }) => shipped);
    const completed = days.includes(null) ? null : (days.sort().at(-1) ?? null);

    let refund: Order["refund"] = null;
    if (completed && random.chance(0.16)) {
      const [asked, cents, fate] = [
        addDays(completed, random.int(1, 8)),
        random.int(500, goods >> 1),
        random.int(0, 5),
      ];
      const log = (event: string, days: number) => refunds.push([id + 40_000, id, event, addDays(asked, days), cents]);
      log("requested", 0);
      log(fate === 0 ? "declined" : "paid", 3);
      if (fate === 1) log("paid", 3);
      if (fate !== 0) refund = { paid: addDays(asked, 3), cents };
    }
    return {
      placed,
      completed,
      parcels: own.length,
      isInternal: internal.includes(customer),
      isCancelled,
      ...money,
      refund,
    };
  });
  const script =
    SCHEMA +
    insertRows("customers", customers) +
    insertRows("orders", orderRows) +
    insertRows("parcels", parcels) +
    insertRows("refund_events", refunds);
  const nameOf = (id: number) => nth(names, id - 1);
  return { script, orders, named: { acquired: nameOf(acquired), sold: nameOf(sold), rumoured: nameOf(rumoured) } };
}
