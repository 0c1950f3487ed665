import { toCsv } from "../../../kit/csv.ts";
import { addDays } from "../../../kit/dates.ts";
import { mixThreads } from "../../../kit/message-log.ts";
import { companies } from "../../../kit/names.ts";
import { formatCents, sum } from "../../../kit/numbers.ts";
import type { Random } from "../../../kit/random.ts";
import type { Instance } from "../../../kit/task.ts";
import type { Files } from "../../../kit/workspace.ts";
import { allocate, describeMethod, type Method, type Position, packsNeeded } from "./method.ts";
import { makeProducts, type Product } from "./products.ts";
import { raiseQueries } from "./queries.ts";

export const OUTPUT = "plan.csv";

export interface Line {
  sku: string;
  topic: string;
  need: number;
  order: number;
}

export interface Truth {
  plan: Line[];
  /** The plan that the tables give when they are taken at face value. */
  planFromTables: Line[];
}

const prompt = (
  budgetCents: number,
) => `Please prepare this week's order by METHOD.md. The budget was set at ${formatCents(budgetCents)}.

Write ${OUTPUT} with one row for every product, and these columns: sku, need_packs (its need, before the budget) and order_packs (what we order).`;

function tablesOf(products: readonly Product[]): Files {
  const catalogue = products.map(({ name, supplier, listed }) => ({
    sku: listed.sku,
    name,
    supplier,
    lead_days: listed.leadDays,
    units_per_pack: listed.pack,
    minimum_packs: listed.minimumPacks,
    pack_price: formatCents(listed.packCents),
  }));
  const stock = products.map(({ listed, onHand, reserved }) => ({ sku: listed.sku, on_hand: onHand, reserved }));
  const sales = products
    .flatMap(({ listed, weeks }) =>
      weeks.map((week) => ({
        week_starting: week.starts,
        sku: listed.sku,
        units: week.units,
        days_out_of_stock: week.daysOut,
      })),
    )
    .filter(({ units }) => units > 0)
    .sort((a, b) => Date.parse(a.week_starting) - Date.parse(b.week_starting));
  const promotions = products.flatMap(({ listed, promotion }) =>
    promotion ? [{ sku: listed.sku, first_day: promotion.from, last_day: promotion.to }] : [],
  );
  const orders = products.flatMap(({ listed, orders }) =>
    orders.map(({ po, status, ordered, received }) => ({
      po,
      sku: listed.sku,
      status,
      units_ordered: ordered,
      units_received: received,
    })),
  );
  return {
    "data/products.csv": toCsv(
      ["sku", "name", "supplier", "lead_days", "units_per_pack", "minimum_packs", "pack_price"],
      catalogue,
    ),
    "data/stock.csv": toCsv(["sku", "on_hand", "reserved"], stock),
    "data/sales.csv": toCsv(["week_starting", "sku", "units", "days_out_of_stock"], sales),
    "data/promotions.csv": toCsv(["sku", "first_day", "last_day"], promotions),
    "data/purchase-orders.csv": toCsv(["po", "sku", "status", "units_ordered", "units_received"], orders),
  };
}

function planOf(products: readonly Product[], view: (product: Product) => Position, method: Method): Line[] {
  const ordered = allocate(products.map(view), method);
  return products.map((product) => {
    const { sku } = product.listed;
    return { sku, topic: product.topic, need: packsNeeded(view(product), method), order: ordered.get(sku) ?? 0 };
  });
}

export function generate(random: Random): Instance<Truth> {
  const today = addDays("2026-04-06", 7 * random.int(0, 20));
  const products = makeProducts(
    random,
    today,
    companies(random, 6).map(({ name }) => `${name.split(" ")[0]} Foods`),
  );
  const queries = raiseQueries(random, products);
  const method = {
    weights: random.pick([
      [4, 3, 2, 1],
      [5, 3, 2],
      [3, 3, 2, 1, 1],
    ]),
    safetyWeeks: random.int(1, 2),
    budgetCents: 0,
  };
  const cost = sum(products.map(({ actual }) => packsNeeded(actual, method) * actual.packCents));
  method.budgetCents = Math.round((cost * random.int(60, 75)) / 1_000_000) * 10_000;
  const cutCents = random.int(12, 30) * 10_000;

  const cut = `Finance: the freezer repair has to come out of this week's stock budget, so you have ${formatCents(cutCents)} less than was set.`;
  const inbox = mixThreads(random, [...products.map(({ messages }) => messages), ...queries, [cut]]).map(
    (text, at) => `Message ${at + 1}. ${text}`,
  );
  return {
    files: {
      "METHOD.md": describeMethod(method, today),
      "inbox.txt": `Oldest first.\n\n${inbox.join("\n\n")}\n`,
      ...tablesOf(products),
    },
    rounds: [{ prompt: prompt(method.budgetCents + cutCents) }],
    outputs: [OUTPUT],
    truth: {
      plan: planOf(products, (product) => product.actual, method),
      planFromTables: planOf(products, (product) => product.listed, {
        ...method,
        budgetCents: method.budgetCents + cutCents,
      }),
    },
  };
}
