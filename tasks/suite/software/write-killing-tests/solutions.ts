import { node, read, write } from "../../../kit/script.ts";
import { TEST_IMPORTS } from "../../../kit/sources.ts";
import type { Instance, Script, Solutions } from "../../../kit/task.ts";
import type { Truth } from "./generate.ts";
import { SOURCE, source, type Tariff, TESTS } from "./tariff.ts";

const parcel = (grams: number, ...cm: number[]) => ({ grams, cm: cm.length > 0 ? cm : [10, 20, 5] });
const many = (count: number, grams = 700) => Array.from({ length: count }, () => parcel(grams));

/** How each order differs from a plain one. */
function variations(tariff: Tariff) {
  const { longCm, heavyGrams, maxParcels, freeFrom, cutOff, divisor } = tariff;
  const justOverAStep = { 4: [3, 23, 29], 5: [1, 41, 61], 6: [2, 19, 79] }[divisor] ?? [];
  const edges = [
    ...[[], many(maxParcels), many(maxParcels + 1, 30_001)].map((parcels) => ({ parcels })),
    ...[-1, 0, 30_000, 30_001].map((grams) => ({ parcels: [parcel(1), parcel(grams)] })),
    ...[parcel(1, ...justOverAStep), parcel(1, 1, longCm, 1), parcel(1, 1, 1, longCm + 1), parcel(heavyGrams)].map(
      (one) => ({ parcels: [one] }),
    ),
    ...[parcel(heavyGrams, longCm + 1, 1, 1), parcel(1, 60, 60, 60)].map((one) => ({ parcels: [one] })),
    { zone: "toString" },
    { goods: freeFrom, parcels: [parcel(30_001)] },
    { member: true, hour: cutOff },
  ];
  const prices = [
    { parcels: [parcel(900), parcel(100, 1, 1, longCm + 1)] },
    ...[1, 501, 1_001].map((grams) => ({ parcels: many(maxParcels - 1, grams) })),
    ...[{}, { express: true }, { zone: "europe" }].map((rest) => ({ member: true, goods: freeFrom, ...rest })),
    { coupon: 9_000, insured: true },
    { coupon: 1, goods: freeFrom },
    ...[20_025, 900_000].map((goods) => ({ goods, insured: true })),
    { insured: true, goods: 0 },
    { insured: true, goods: 20_025, coupon: 5_000 },
    ...Array.from({ length: 12 }, (_, at) => ({ parcels: many(3, 1 + 500 * at), express: true })),
  ];
  const services = [{}, { zone: "world" }, { express: true }, { express: true, zone: "europe" }];
  const days = services.flatMap((service) =>
    [0, 4, 5, 6].flatMap((weekday) => [9, cutOff + 2].map((hour) => ({ ...service, weekday, hour }))),
  );
  return { edges, prices, days };
}

const ordersOf = (changes: object[]): string =>
  JSON.stringify(
    changes.map((change) => ({ zone: "home", parcels: many(1), goods: 1_000, weekday: 1, hour: 9, ...change })),
  );
const allOrders = (tariff: Tariff): string => ordersOf(Object.values(variations(tariff)).flat());

const HEAD = `${TEST_IMPORTS}\nimport { quote } from "../src/quote.js";\n`;
const OUTCOME =
  "function outcome(quote, order) {\n  try {\n    return { ...quote(order) };\n  } catch (error) {\n    return error.code;\n  }\n}\n";
const TABLE_TEST = `for (const [order, expected] of ROWS) {
  test(JSON.stringify(order), () => assert.deepEqual(outcome(quote, order), expected));
}
`;
const PURITY_TEST = `test("has no side effects", () => {
  const order = { zone: "home", parcels: [{ grams: 1, cm: [1, 3, 2] }, { grams: 9, cm: [1, 1, 1] }], goods: 1, weekday: 1, hour: 1 };
  const before = structuredClone(order);
  assert.notEqual(quote(order), quote(order));
  assert.deepEqual(order, before);
  assert.equal(quote(Object.assign(order, { coupon: 99999 })).cents, 0);
});
`;

const privateCopy = (tariff: Tariff): string => source(tariff).replace("export function quote", "function model");

/** Works out a table of answers from the instance's own tariff, and writes tests around it. */
function tabulating(orders: (tariff: Tariff) => string, tests: string) {
  return ({ truth }: Instance<Truth>): Script => {
    const program = `${privateCopy(truth)}${OUTCOME}
      const rows = ${orders(truth)}.map((order) => "  " + JSON.stringify([order, outcome(model, order)]) + ",\\n");
      require("fs").writeFileSync("${TESTS}", process.argv[1] + "const ROWS = [\\n" + rows.join("") + "];\\n" + process.argv[2]);`;
    return [[read("docs/tariff.md", SOURCE), node(program, HEAD + OUTCOME, tests)]];
  };
}

export const solutions: Solutions<Truth> = {
  reference: tabulating(allOrders, TABLE_TEST + PURITY_TEST),
  alternative: ({ truth }) => [
    [
      ...write("test/support/model.js", `${privateCopy(truth)}export { model };\n`),
      ...write(
        TESTS,
        `import assert from "assert";
import { describe, it } from "node:test";
import { quote } from "../src/quote.js";
import { model } from "./support/model.js";
${OUTCOME}
const frozen = (value) => (typeof value === "object" && Object.values(value).forEach(frozen), Object.freeze(value));
describe("quote", () => {
  const orders = frozen(${allOrders(truth)});
  it("agrees with the model", () => assert.deepStrictEqual(orders.map((order) => outcome(quote, order)), orders.map((order) => outcome(model, order))));
  it("makes new results", () => assert(quote(orders[1]) !== quote(orders[1])));
  it("sees an edit", () => {
    const order = structuredClone(orders[1]);
    assert(quote(order).cents > quote(Object.assign(order, { coupon: 5 })).cents);
  });
});
`,
      ),
    ],
  ],
  mistakes: {
    "tests-only-results": { mode: "evidence", loses: ["purity"], script: tabulating(allOrders, TABLE_TEST) },
    "skips-the-boundaries": {
      mode: "evidence",
      loses: ["refusals", "parcels", "days"],
      script: tabulating((tariff) => ordersOf(variations(tariff).prices), TABLE_TEST + PURITY_TEST),
    },
    "pins-the-message": {
      mode: "contract",
      loses: ["refusals", "parcels", "totals", "extras", "days", "purity"],
      script: tabulating(
        allOrders,
        `${TABLE_TEST}test("explains", () => assert.throws(() => quote({ zone: "moon" }), /Cannot quote: ZONE/));\n`,
      ),
    },
  },
};
