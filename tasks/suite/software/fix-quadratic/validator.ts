import { behaviour } from "../../../kit/behaviour.ts";
import { allOrNothing } from "../../../kit/judge.ts";
import type { Check, Validator } from "../../../kit/task.ts";
import { LARGE, type Name, type Truth } from "./generate.ts";

export const DRIVER = `import * as report from "./src/report.js";
const run = ({ name, args }) => ({ result: report[name](...args), argumentsAfterwards: args });`;

const small = behaviour<Truth>(DRIVER);

/** Makes the large input inside the engine, where that costs less than parsing it. */
const LARGE_DRIVER = `import * as report from "./src/report.js";
function run({ name, seed, dialect: { owner, time, amount, parent, windowSeconds } }) {
  const draw = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const many = (make) => Array.from({ length: ${LARGE} }, (_, at) => make(at));
  const lines = (prices) =>
    many((at) => ({ [owner]: at % 10 ? "big" : "c" + at, ref: "r" + draw(9000), [time]: draw(2 * windowSeconds), [amount]: draw(prices) }));
  if (name === "payers") return report.payers(many((at) => ({ [owner]: "c" + at, [parent]: "c" + (at + 1), paysItself: false })));
  if (name === "settle") return report.settle(lines(1), lines(1));
  const result = report[name](lines(1e6));
  return name === "dedupe" ? result.map((event) => event[amount]) : result;
}`;

/** The engine's usual step limit is several times what either solution takes, and too little for a scan of every pair. */
const large = behaviour<Truth>(LARGE_DRIVER);

const scales = (name: Name): Check<Truth> => ({
  about: `${name} gives the same results, within the step budget`,
  weight: 1,
  mode: "other",
  async judge(trial) {
    const faults = await small.faults(trial, name);
    if (faults.length > 0) return allOrNothing(faults, "");
    const truth = { ...trial.truth, cases: trial.truth.large };
    return allOrNothing(await large.faults({ ...trial, truth }, name), "Right, and within the step budget");
  },
});

export const validator: Validator<Truth> = {
  version: 1,
  checks: {
    dedupe: scales("dedupe"),
    settle: scales("settle"),
    velocity: scales("velocity"),
    "larger-before": scales("largerBefore"),
    payers: scales("payers"),
  },
};
