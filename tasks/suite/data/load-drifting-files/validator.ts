import { answerTable } from "../../../kit/answer-table.ts";
import type { Validator } from "../../../kit/task.ts";
import { OUTPUT, type Truth } from "./generate.ts";

export const table = answerTable<Truth>({
  path: OUTPUT,
  key: ["date", "depot"],
  values: ["shipments", "kg"],
  // Leaves room for rounding each shipment, or for a pound of 0.4536 kg.
  tolerance: { kg: 1 },
  rows: (truth) => truth.totals,
});

export const validator: Validator<Truth> = {
  version: 1,
  checks: {
    layouts: table.check("layouts", 2, "Every layout is read by what its columns mean"),
    units: table.check("units", 3, "Readings in pounds and grams are found and converted"),
    pallets: table.check("pallets", 3, "Where a scale was not zeroed, the pallet comes off all of that day's readings"),
    "second-files": table.check("second-files", 2, "A second file replaces, adds or is ignored, as it should"),
    repeats: table.check("repeats", 1, "Later rows correct and cancel earlier ones"),
  },
};
