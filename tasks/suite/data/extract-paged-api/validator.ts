import { answerTable } from "../../../kit/answer-table.ts";
import type { Validator } from "../../../kit/task.ts";
import { finalRows, OUTPUT, type Truth } from "./generate.ts";
import type { State } from "./service.ts";

export const table = answerTable<Truth>({
  path: OUTPUT,
  key: ["id"],
  values: ["status", "total_cents", "ledger_ref", "note"],
  rows: finalRows,
});

export const validator: Validator<Truth, State> = {
  version: 1,
  checks: {
    plain: table.check("plain", 3, "Every live order is there once, with its true total", "recovery"),
    archived: table.check("archived", 1, "Archived orders are there too"),
    notes: table.check("notes", 1, "Long notes are whole"),
    references: table.check("references", 2, "64-bit references keep every digit"),
    changes: table.check("changes", 2, "Edits and deletions made during the extraction are taken in", "state"),
  },
};
