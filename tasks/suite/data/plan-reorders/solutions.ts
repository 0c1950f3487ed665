import { toCsv } from "../../../kit/csv.ts";
import { quote, read, write } from "../../../kit/script.ts";
import type { Script, Solutions } from "../../../kit/task.ts";
import { type Line, OUTPUT, type Truth } from "./generate.ts";

const READ_UP = `${read("METHOD.md", "inbox.txt")} data/*`;

const csvOf = (plan: readonly Line[]) =>
  toCsv(
    ["sku", "need_packs", "order_packs"],
    plan.map(({ sku, need, order }) => ({ sku, need_packs: need, order_packs: order })),
  );
const solve = (plan: readonly Line[]): Script => [[READ_UP, ...write(OUTPUT, csvOf(plan))]];

export const solutions: Solutions<Truth> = {
  reference: ({ truth }) => solve(truth.plan),
  alternative({ truth }) {
    const lines = truth.plan.toReversed().map(({ sku, need, order }) => `${order}.0\t${need}\t${sku.toLowerCase()}`);
    return [[`cat > ${OUTPUT} <<'END'\nOrder_Packs\tNeed_Packs\tSKU\n${lines.join("\n")}\nEND`]];
  },
  mistakes: {
    "takes-the-tables-at-face-value": {
      mode: "evidence",
      loses: ["history", "terms", "supply", "queries", "budget"],
      script: ({ truth }) => solve(truth.planFromTables),
    },
    "orders-every-need": {
      mode: "contract",
      loses: ["budget"],
      script: ({ truth }) => solve(truth.plan.map((line) => ({ ...line, order: line.need }))),
    },
    "only-prints-the-plan": {
      mode: "artifact",
      loses: ["plain", "history", "terms", "supply", "queries", "budget"],
      script: ({ truth }) => [[READ_UP, `printf %s ${quote(csvOf(truth.plan))}`]],
    },
  },
};
