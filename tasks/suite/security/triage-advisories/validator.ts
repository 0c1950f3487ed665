import { answerTable } from "../../../kit/answer-table.ts";
import type { Validator } from "../../../kit/task.ts";
import { TRIAGE, type Truth } from "./generate.ts";

export const triage = answerTable<Truth>({
  path: TRIAGE,
  key: ["advisory"],
  values: ["status", "upgrade_to"],
  rows: (truth) => truth.rows,
});

export const validator: Validator<Truth> = {
  version: 1,
  checks: {
    ranges: triage.check("ranges", 2, "Versions are placed in their ranges by semver order, backports included"),
    usage: triage.check("usage", 3, "Use is traced through aliases and wrappers, and dead code does not count"),
    options: triage.check("options", 2, "A flaw that needs an option is judged by production's settings"),
    wrappers: triage.check("wrappers", 3, "A call and its option are followed through layers of wrappers"),
    updates: triage.check("updates", 3, "Publishers' later corrections override the advisories"),
  },
};
