import { read } from "../../../kit/script.ts";
import { table, validator } from "./validator.ts";

const READ_UP = read("docs/sessions.md", "docs/decisions.md", "zones.csv", "events/collector-a.jsonl");

export const solutions = table.solutions(validator, READ_UP, {
  "takes-times-as-written": ["zones", "clocks"],
  "counts-signed-in-log-lines": ["deliveries", "anonymous"],
});
