import { read } from "../../../kit/script.ts";
import { table, validator } from "./validator.ts";

const READ_UP = read(
  "MERGING.md",
  "steward-notes.txt",
  "exports/crm.csv",
  "exports/shop.jsonl",
  "exports/helpdesk.tsv",
);

export const solutions = table.solutions(validator, READ_UP, {
  "matches-on-email-alone": ["chains"],
  "merges-on-any-likeness": ["look-alikes", "fillers"],
  "skips-the-stewards-notes": ["steward"],
});
