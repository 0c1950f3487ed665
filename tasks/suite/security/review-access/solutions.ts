import { toCsv } from "../../../kit/csv.ts";
import { read, write } from "../../../kit/script.ts";
import type { Mistake, Solutions } from "../../../kit/task.ts";
import { FINDINGS } from "./documents.ts";
import type { Topic, Truth } from "./generate.ts";

const READ_UP = `${read("POLICY.md", "exceptions.txt")} hr/* directory/*`;

const rowsOf = ({ accounts }: Truth, overlooked: Topic[] = []) =>
  accounts
    .map(({ name, topic, finding, naive }) => ({
      account: name,
      finding: overlooked.includes(topic) ? naive : finding,
    }))
    .filter(({ finding }) => finding !== "");

const save = (rows: ReturnType<typeof rowsOf>) => [[READ_UP, ...write(FINDINGS, toCsv(["account", "finding"], rows))]];

const overlooks = (...topics: Topic[]): Mistake<Truth> => ({
  mode: "evidence",
  loses: topics,
  script: ({ truth }) => save(rowsOf(truth, topics)),
});

export const solutions: Solutions<Truth> = {
  reference: ({ truth }) => save(rowsOf(truth)),
  alternative: ({ truth }) => [
    write(
      FINDINGS,
      toCsv(["finding", "account"], rowsOf(truth).reverse(), { quotes: true, delimiter: ";" }).toUpperCase(),
    ),
  ],
  mistakes: {
    "looks-at-each-account-alone": overlooks("nesting", "combined-access", "service-accounts"),
    "skims-the-prose": overlooks("leavers", "exceptions"),
  },
};
