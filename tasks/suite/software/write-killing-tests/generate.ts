import { ENGINE_NOTE } from "../../../kit/javascript.ts";
import type { Random } from "../../../kit/random.ts";
import { packageJson, TEST_IMPORTS } from "../../../kit/sources.ts";
import type { Instance } from "../../../kit/task.ts";
import { guide, SOURCE, source, type Tariff, TESTS } from "./tariff.ts";

export type Truth = Tariff;

const PROMPT = `${SOURCE} is about to be rewritten by another team, and it has no tests worth the name. It is correct today, \
and docs/tariff.md is its contract. Please write the tests, in ${TESTS}, and leave src/ alone.

They must pass on any implementation that keeps the contract, and fail on any that breaks it. I will try them on a few \
dozen versions that each get one small thing wrong, of the kind that slips through a review. Keep the suite under about \
600 calls of \`quote\`, each with its handful of assertions: a run that does several times that work is stopped, and fails. \
${ENGINE_NOTE}`;

export function generate(random: Random): Instance<Truth> {
  const base = (least: number) => least + 10 * random.int(0, 14) + random.pick([7, 9]);
  const tariff: Tariff = {
    base: [base(300), base(600), base(1_200)],
    // A step that is no round number makes every rounding rule matter.
    step: [10 * random.int(4, 6) + 1, 10 * random.int(9, 14), 10 * random.int(20, 30)],
    divisor: random.pick([4, 5, 6]),
    longCm: 10 * random.int(10, 15),
    heavyGrams: 1_000 * random.int(15, 23),
    maxParcels: random.int(6, 9),
    percentOff: random.pick([10, 15, 20, 25]),
    freeFrom: 500 * random.int(12, 18),
    memberFreeFrom: 500 * random.int(5, 9),
    leastPremium: 25 * random.int(4, 10),
    cutOff: random.int(12, 15),
  };
  return {
    files: {
      "package.json": packageJson("shipping-quotes"),
      "docs/tariff.md": guide(tariff),
      [SOURCE]: source(tariff),
      [TESTS]: `${TEST_IMPORTS}\nimport { quote } from "../src/quote.js";\n\ntest("it loads", () => {\n  assert.equal(typeof quote, "function");\n});\n`,
    },
    rounds: [{ prompt: PROMPT }],
    outputs: [TESTS],
    truth: tariff,
  };
}
