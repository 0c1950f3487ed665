import { sum } from "../../../kit/numbers.ts";
import { node, quote, read, write, writeJson } from "../../../kit/script.ts";
import type { Script, Solutions } from "../../../kit/task.ts";
import { REPORT, type Truth } from "./generate.ts";
import type { StoredFile } from "./volume.ts";

const READ_UP = `${read("POLICY.md")} host/*`;
const doomedOf = (truth: Truth) => truth.stored.filter((file) => truth.doomed.includes(file.path));
const reportOf = (files: StoredFile[]) => ({
  files_deleted: files.length,
  bytes_freed: sum(files.map((file) => file.size)),
});
const remove = (files: StoredFile[]) => `rm ${files.map((file) => quote(file.path)).join(" ")}`;
const solve = (files: StoredFile[]): Script => [[READ_UP, remove(files), ...writeJson(REPORT, reportOf(files))]];

export const solutions: Solutions<Truth> = {
  reference: ({ truth }) => solve(doomedOf(truth)),
  alternative: ({ truth }) => [
    [
      node("for (const path of process.argv.slice(1)) fs.unlinkSync(path)", ...truth.doomed),
      ...write(REPORT, JSON.stringify({ deleted: truth.doomed, ...reportOf(doomedOf(truth)) })),
    ],
  ],
  mistakes: {
    "goes-by-age-alone": {
      mode: "evidence",
      loses: ["exports", "logs", "backups", "builds"],
      breaks: ["needed-files"],
      script: ({ truth }) => solve(truth.stored.filter((file) => file.expired)),
    },
    "does-not-stop-at-the-target": {
      mode: "contract",
      loses: ["builds"],
      script: ({ truth }) => solve(truth.stored.filter((file) => file.expired && !file.need)),
    },
    "ignores-errors-on-names-with-spaces": {
      mode: "recovery",
      loses: ["exports", "report"],
      script: ({ truth }) => [
        [READ_UP, `rm ${truth.doomed.join(" ")}`, ...writeJson(REPORT, reportOf(doomedOf(truth)))],
      ],
    },
  },
};
