import { answerTable } from "../../../kit/answer-table.ts";
import type { Validator } from "../../../kit/task.ts";
import { OUTPUT, type Truth } from "./generate.ts";

export const table = answerTable<Truth>({
  path: OUTPUT,
  key: ["step"],
  values: ["amount", "orders"],
  tolerance: { amount: 0.004 },
  rows: (truth) => truth.bridge,
});

export const validator: Validator<Truth> = {
  version: 1,
  checks: {
    "double-counting": table.check(
      "double-counting",
      1,
      "The Sales figure is reproduced, and its join's repeats are measured",
    ),
    exclusions: table.check("exclusions", 2, "Internal customers and cancelled orders are all found"),
    components: table.check("components", 2, "Tax, delivery and discounts are measured at their places in the bridge"),
    timing: table.check("timing", 2, "Orders move to the month of their last real parcel"),
    refunds: table.check("refunds", 2, "Paid refunds count once, and the bridge ends at Finance's figure"),
  },
};
