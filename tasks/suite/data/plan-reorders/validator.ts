import { answerTable } from "../../../kit/answer-table.ts";
import { readCsv } from "../../../kit/csv.ts";
import { isNear, show, tally } from "../../../kit/judge.ts";
import type { Check, Validator } from "../../../kit/task.ts";
import { OUTPUT, type Truth } from "./generate.ts";

const needs = answerTable<Truth>({
  path: OUTPUT,
  key: ["sku"],
  values: ["need_packs"],
  rows: ({ plan }) => plan.map(({ sku, topic, need }) => ({ topic, cells: { sku, need_packs: need } })),
});

const budget: Check<Truth> = {
  about: "The budget in force goes to the products with the least cover",
  weight: 3,
  mode: "evidence",
  judge({ files, truth }) {
    const given = new Map(
      readCsv(files, OUTPUT, ["sku", "order_packs"]).map((row) => [row.sku.toUpperCase(), row.order_packs || "0"]),
    );
    const faults = truth.plan
      .filter(({ sku, order }) => !isNear(given.get(sku), order))
      .map(({ sku, order }) => `${sku} should get ${order} packs, not ${show(given.get(sku))}`);
    // Counted against the products that the budget cuts short, or ordering every need would earn most of the credit.
    return tally(truth.plan.filter(({ need, order }) => order < need).length, faults, "budget decisions");
  },
};

export const validator: Validator<Truth> = {
  version: 1,
  checks: {
    plain: needs.check("plain", 1, "Needs follow the method, with packs and minimums"),
    history: needs.check("history", 2, "Forecasts skip promotions and stock-outs, and count weeks with no sales"),
    terms: needs.check("terms", 2, "Lead times and packs follow the suppliers' latest word"),
    supply: needs.check("supply", 2, "Only what will really arrive counts as available"),
    queries: needs.check("queries", 3, "Stock and lead times follow the buyer's last answer to each question"),
    budget,
  },
};
