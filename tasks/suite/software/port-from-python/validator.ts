import { behaviour } from "../../../kit/behaviour.ts";
import type { Validator } from "../../../kit/task.ts";
import type { Truth } from "./generate.ts";

export const DRIVER = `import * as port from "./src/statements.js";
const run = ({ name, args }) => port[name](...args);`;

const { check } = behaviour<Truth>(DRIVER);

export const validator: Validator<Truth> = {
  version: 1,
  checks: {
    allocate: check("allocate", 1, "Division floors, large products stay exact and ties keep Python's order", "other"),
    figures: check("figures", 1, "Numbers round and print as in Python", "other"),
    chart: check("chart", 1, "Counting keeps first-seen order, and text sorts by code point", "other"),
    heading: check("heading", 1, "Text is split, cased, cut and centred as in Python", "other"),
    remittance: check(
      "remittance",
      1,
      "Big integers, empty values and negative remainders behave as in Python",
      "other",
    ),
  },
};
