import { read } from "../../../kit/script.ts";
import { table, validator } from "./validator.ts";

const READ_UP = `${read("README.md", "carrier-messages.txt", "catalogue.csv")} && head -n 3 incoming/*`;

export const solutions = table.solutions(validator, READ_UP, {
  "trusts-the-weight-column": ["layouts", "units", "pallets"],
  "keeps-what-came-first": ["second-files", "repeats"],
});
