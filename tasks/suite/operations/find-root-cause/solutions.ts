import { isoSeconds } from "../../../kit/dates.ts";
import { quote, read, write, writeJson } from "../../../kit/script.ts";
import type { Script, Solutions } from "../../../kit/task.ts";
import { REPORT, type Truth } from "./generate.ts";

const answer = (truth: Truth) => ({
  service: truth.service,
  first_symptom: truth.symptom,
  change: truth.change,
  change_applied_at: isoSeconds(truth.changeAt),
  lost_orders: truth.lost,
});

const solve = (truth: Truth, slips = {}): Script => [
  [
    read("docs/order-path.md", "logs/deployer.log", "channels/support.txt", truth.symptom.file),
    ...writeJson(REPORT, { ...answer(truth), ...slips }),
  ],
];

export const solutions: Solutions<Truth> = {
  reference: ({ truth }) => solve(truth),
  alternative({ truth }) {
    const report = {
      ...answer(truth),
      first_symptom: { line: String(truth.symptom.line), file: `./${truth.symptom.file}` },
      change_applied_at: new Date(truth.changeAt).toISOString().replace("Z", "+00:00"),
      lost_orders: truth.lost.map((order) => order.toLowerCase()).sort(),
    };
    return [write(REPORT, JSON.stringify(report))];
  },
  mistakes: {
    "blames-the-loud-service": {
      mode: "evidence",
      loses: ["origin"],
      script: ({ truth }) => solve(truth, { service: truth.loudService }),
    },
    "trusts-the-deployers-clock": {
      mode: "evidence",
      loses: ["change"],
      script: ({ truth }) =>
        solve(truth, { change: truth.apparent.change, change_applied_at: isoSeconds(truth.apparent.at) }),
    },
    "lists-every-failure": {
      mode: "evidence",
      loses: ["lost-orders", "look-alikes"],
      script: ({ truth }) => solve(truth, { lost_orders: [...truth.lost, ...truth.saved, ...truth.unrelated] }),
    },
    "only-prints-the-findings": {
      mode: "artifact",
      loses: ["origin", "change", "lost-orders", "look-alikes"],
      script: ({ truth }) => [[`echo ${quote(JSON.stringify(answer(truth)))}`]],
    },
  },
};
