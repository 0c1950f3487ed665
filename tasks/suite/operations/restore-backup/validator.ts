import { z } from "zod";
import { LooseList, LooseText, labelFault } from "../../../kit/answers.ts";
import { allOrNothing, once, sameSet } from "../../../kit/judge.ts";
import { exactRows } from "../../../kit/sql-rows.ts";
import { Database, type SqlValue } from "../../../kit/sqlite.ts";
import type { Check, Trial, Validator } from "../../../kit/task.ts";
import type { Tables } from "./database.ts";
import { REPORT, SCRIPT, type Truth } from "./generate.ts";

const Report = z.object({ last_transaction: LooseText, damaged_files: LooseList });

const restored = once(({ engines, files }: Trial<Truth>) => {
  const database = new Database(engines);
  database.run(files.text(SCRIPT), SCRIPT);
  return database;
});

const holds = (
  weight: number,
  about: string,
  query: string,
  expected: (tables: Tables) => SqlValue[][],
): Check<Truth> => ({
  about,
  weight,
  mode: "evidence",
  judge: (trial) =>
    exactRows(expected(trial.truth.tables), restored(trial).query(query, "Reading the restored database").rows),
});

export const validator: Validator<Truth> = {
  version: 1,
  checks: {
    prices: holds(
      2,
      "Prices show every wanted markdown, and not the bad one",
      "SELECT sku, category, price_cents FROM products",
      ({ products }) => products.map((product) => product.slice(0, 3)),
    ),
    stock: holds(
      3,
      "Every committed change of stock is applied exactly once",
      "SELECT sku, stock FROM products",
      ({ products }) => products.map(([sku, , , stock]) => [sku, stock]),
    ),
    movements: holds(
      3,
      "Exactly the committed movements are there, undamaged",
      "SELECT id, sku, units, note FROM movements",
      ({ movements }) => movements,
    ),
    "stopping-point": {
      about: "The report names the last transaction to commit before the bad one",
      weight: 1,
      mode: "evidence",
      judge({ files, truth }) {
        const fault = labelFault(
          "last_transaction",
          files.json(REPORT, Report).last_transaction,
          truth.lastTransaction,
        );
        return allOrNothing(fault ? [fault] : [], `The restore stops at ${truth.lastTransaction}`);
      },
    },
    damage: {
      about: "The report names exactly the damaged files",
      weight: 1,
      mode: "evidence",
      judge: ({ files, truth }) =>
        sameSet(
          truth.damaged,
          files.json(REPORT, Report).damaged_files.map((path) => path.replace(/^\.\//, "")),
          "damaged files",
        ),
    },
  },
};
