import { answerTable } from "../../../kit/answer-table.ts";
import type { Validator } from "../../../kit/task.ts";
import { OUTPUT, type Truth } from "./generate.ts";

export const table = answerTable<Truth>({
  path: OUTPUT,
  key: ["consignment"],
  values: ["parent", "officer", "notice"],
  rows: (truth) => truth.shipments,
});

export const validator: Validator<Truth> = {
  version: 1,
  checks: {
    voided: table.check("voided", 1, "Trails pass over changes that were struck out"),
    redated: table.check("redated", 1, "Trails use corrected effective dates"),
    renamed: table.check("renamed", 1, "Trails follow a company through a change of name"),
    reloaded: table.check("reloaded", 1, "Trails start from the ship that really carried the cargo"),
  },
};
