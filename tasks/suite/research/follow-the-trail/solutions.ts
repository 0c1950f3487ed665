import { table, validator } from "./validator.ts";

export const solutions = table.solutions(validator, "grep -rF -f consignments.txt gazette", {
  "searches-only-by-name": ["voided", "redated", "reloaded"],
  "misses-the-new-name": ["renamed"],
});
