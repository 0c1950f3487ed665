import { read } from "../../../kit/script.ts";
import { table, validator } from "./validator.ts";

export const solutions = table.solutions(validator, `${read("RULES.md", "sites.txt")} file/*`, {
  "takes-the-newest-paper": ["authority", "dates"],
  "goes-by-the-letterhead": ["provenance", "withdrawals"],
});
