import { replacing, solver } from "../../../kit/sources.ts";
import type { Solutions } from "../../../kit/task.ts";
import type { Truth } from "./generate.ts";
import { ENTRIES } from "./shop.ts";
import { BUNDLE, PRODUCT } from "./untangle.ts";

const solve = solver<Truth>("ARCHITECTURE.md", "package.json", ENTRIES.main, ENTRIES.orders);

export const solutions: Solutions<Truth> = {
  reference: solve(),
  // Puts both classes in one file, where the reference has one register with the other.
  alternative: solve(({ solution }) => [
    [
      PRODUCT,
      "let Bundle;\nexport const bundleWith = (kind) => (Bundle = kind);",
      'import { percentOff } from "../util/rates.js";',
    ],
    [PRODUCT, "other] });\n  }\n}\n", `other] });\n  }\n}\n\n${solution[BUNDLE]?.match(/export class.*\n}\n/s)?.[0]}`],
    replacing(solution, BUNDLE, 'export { Bundle } from "./product.js";\n'),
  ]),
  mistakes: {
    "overlooks-the-lazy-import": {
      mode: "evidence",
      loses: ["orders", "whole"],
      script: solve([[ENTRIES.orders, "../util/lines.js", "../app/reports.js"]]),
    },
    "keeps-the-cycle-inside-a-layer": {
      mode: "contract",
      loses: ["catalog", "whole"],
      script: solve([[PRODUCT, "let Bundle;", 'import "./bundle.js";\nlet Bundle;']]),
    },
    "copies-the-configuration": {
      mode: "other",
      loses: ["catalog", "siblings", "orders", "whole"],
      script: solve(({ solution }) => [replacing(solution, "src/app/config.js", solution["src/util/config.js"] ?? "")]),
    },
  },
};
