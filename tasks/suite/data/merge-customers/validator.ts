import { answerTable } from "../../../kit/answer-table.ts";
import type { Validator } from "../../../kit/task.ts";
import { OUTPUT, type Truth } from "./generate.ts";

export const table = answerTable<Truth>({
  path: OUTPUT,
  key: ["record"],
  values: ["master", "email", "phone"],
  rows: (truth) => truth.records,
});

export const validator: Validator<Truth> = {
  version: 1,
  checks: {
    plain: table.check("plain", 1, "Records with one email are merged, and the right values survive"),
    chains: table.check("chains", 1, "Matches chain across emails, phones and each system's way of writing dates"),
    "look-alikes": table.check("look-alikes", 1, "Housemates and namesakes stay apart"),
    fillers: table.check("fillers", 1, "Filler values neither match nor survive"),
    steward: table.check("steward", 4, "The steward's latest word overrules the rules"),
  },
};
