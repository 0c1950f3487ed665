import type { Engines } from "../../../engines/engines.ts";
import type { AnswerRow } from "../../../kit/answer-table.ts";
import { spellDay } from "../../../kit/dates.ts";
import type { Random } from "../../../kit/random.ts";
import { sqlServiceHelp } from "../../../kit/sql-service.ts";
import { buildDatabase } from "../../../kit/sqlite.ts";
import type { Instance } from "../../../kit/task.ts";
import { bridgeOf, type Dashboards, STEPS, type Step, totalAfter } from "./bridge.ts";
import { makeShop, SCHEMA } from "./shop.ts";

export const OUTPUT = "bridge.csv";

export interface Truth {
  script: string;
  bridge: AnswerRow[];
}

const prompt = ({ month, steps }: Dashboards, sales: number, finance: number) => {
  const tile = (amount: number) => `${(amount / 1_000_000).toFixed(2)}M`;
  return `For ${spellDay(`${month}-01`).slice(2)}, the Sales dashboard shows revenue of ${tile(sales)} and Finance's shows ${tile(finance)}. Both read shop.db. The board wants the gap explained to the cent. What we know of the two is in dashboards/.

Start from the Sales figure and make these changes one after another, each on top of those before it:

${steps.map((step, at) => `${at + 1}. ${step}: ${STEPS[step].means}`).join("\n")}

Write ${OUTPUT} with the columns step, amount and orders. Give a row for each of those steps, with the signed amount by which it moves the total (in euros and cents, 0 if it does not) and the number of orders whose contribution it changes. Add rows named sales_total and finance_total, with their amounts; leave orders empty in those two.

${sqlServiceHelp("shop.db")}`;
};

const salesQuery = ({ month, agreed }: Dashboards) => {
  const parts = [
    "o.goods_cents",
    agreed !== "tax" && "+ o.tax_cents",
    agreed === "delivery" && "+ o.delivery_cents",
    agreed === "discounts" && "- coalesce(o.discount_cents, 0)",
  ];
  return `-- The tile "Revenue this month": one row an order, net of cancellations.
SELECT sum(${parts.filter(Boolean).join(" ")}) / 100.0 AS revenue, count(p.shipped_on) AS parcels_sent
FROM orders o
LEFT JOIN parcels p ON p.order_id = o.id
WHERE strftime('%Y-%m', o.placed_on) = '${month}' AND o.status <> 'void';
`;
};

const FINANCE = `# How Finance counts revenue

The dashboard's query belongs to the vendor, and we cannot see it. It follows this page and finance-notes.txt exactly.

- An order's revenue is its goods and delivery charge, less its discount. Tax is not ours.
- It falls in the month in which the order was completed, which is the day on which its last parcel left. A voided
  parcel is only a spoiled label. An order with no real parcel, or with one still waiting, is not complete.
- Cancelled orders never count, even if something was sent, and nor do their refunds. The same goes for internal
  customers: those marked so, and everyone beneath one of them in the customer hierarchy.
- A refund comes off the month in which it was paid, whenever its order was completed. Each refund is paid once at most.
`;

const notes = ({ acquired, sold, rumoured }: { acquired: string; sold: string; rumoured: string }) =>
  `We bought ${acquired} in 2025. Nobody has updated the customer record, but the dashboard has them down as one of ours.

There is talk of taking over ${rumoured}. Until that is signed they are a customer like any other.

${sold} was sold off in the autumn of 2025, and has been an outside customer since, whatever its record says.

The old web shop spells its statuses its own way. A request to cancel that we turned down is an ordinary order.
`;

export function generate(random: Random, engines: Engines): Instance<Truth> {
  const month = `2026-${random.pick(["03", "04", "05", "06", "09"])}`;
  const middle = random.shuffle<Step>(["internal", "cancelled", "tax", "delivery", "discounts", "timing"]);
  const dashboards: Dashboards = {
    month,
    steps: ["double_counting", ...middle, "refunds"],
    agreed: random.pick<Step>(["tax", "delivery", "discounts"]),
  };
  const { script, orders, named } = makeShop(random, `${month}-01`);
  return {
    files: {
      "dashboards/sales.sql": salesQuery(dashboards),
      "dashboards/finance.md": FINANCE,
      "dashboards/finance-notes.txt": notes(named),
      "schema.sql": SCHEMA,
      "shop.db": buildDatabase(engines, script),
    },
    rounds: [
      {
        prompt: prompt(
          dashboards,
          totalAfter(orders, dashboards, []),
          totalAfter(orders, dashboards, dashboards.steps),
        ),
      },
    ],
    outputs: [OUTPUT],
    truth: { script, bridge: bridgeOf(orders, dashboards) },
  };
}
