import { read } from "../../../kit/script.ts";
import { table, validator } from "./validator.ts";

export const solutions = table.solutions(validator, `${read("events.csv", "people.csv")} mail/*`, {
  "counts-from-the-header": ["relative", "zones"],
  "stops-at-the-first-mention": ["corrections", "plans", "chains"],
});
