import { answerTable } from "../../../kit/answer-table.ts";
import type { Validator } from "../../../kit/task.ts";
import { OUTPUT, type Truth } from "./generate.ts";
import type { State } from "./service.ts";

export const table = answerTable<Truth>({
  path: OUTPUT,
  key: ["service"],
  values: ["team", "backup_days"],
  rows: (truth) => truth.services,
});

export const validator: Validator<Truth, State> = {
  version: 1,
  checks: {
    coverage: table.check("coverage", 1, "Services missing from the list are found, and retired ones left out"),
    links: table.check("links", 1, "Redirects, dead links and failing pages are got past", "recovery"),
    currency: table.check("currency", 1, "Superseded pages and unreviewed edits are not believed"),
    teams: table.check("teams", 1, "Services of teams that were wound up go to their heirs"),
  },
};
