import { node, read, write, writeJson } from "../../../kit/script.ts";
import { postSql } from "../../../kit/sql-service.ts";
import type { Script, Solutions } from "../../../kit/task.ts";
import { fullDump, type Tables } from "./database.ts";
import { REPORT, SCRIPT, type Truth } from "./generate.ts";

const READ_UP = read("INCIDENT.md", "RUNBOOK.md", "backups/catalogue.csv", "SHA256SUMS");

/** Does the restore from the workspace alone. Its arguments name the precautions that it leaves out. */
const RESTORE = String.raw`
const fs = require("fs");
const skips = (name) => process.argv.includes(name);
const text = (path) => fs.readFileSync(path, "utf8");
const table = (source, separator) => source.trim().split("\n").map((line) => line.split(separator));
const digest = (path) => require("crypto").createHash("sha256").update(text(path)).digest("hex");
const damaged = table(text("SHA256SUMS"), "  ").filter(([sum, path]) => sum !== digest(path)).map(([, path]) => path);
const script = [];
let held = 0, last;
for (const [at, [file, , parent, lsn]] of table(text("backups/catalogue.csv"), ",").slice(1).entries()) {
  if ((at > 0 && !parent) || (damaged.includes("backups/" + file) && !skips("damage"))) break;
  script.push(text("backups/" + file));
  held = Number(lsn);
}
const segments = fs.readdirSync("log").sort().map((name) => text((damaged.includes("log/" + name) ? "offsite/" : "log/") + name));
const open = new Map();
for (const [lsn, , id, statement] of table(segments.join(""), "\t")) {
  if (skips("overlap") && lsn <= held) continue;
  const statements = open.set(id, [...(open.get(id) ?? []), statement]).get(id);
  if (statement !== "COMMIT;" || lsn <= held) continue;
  if (statements.some((each) => each.endsWith("= category;"))) break;
  script.push(...(statements[0] === "BEGIN;" ? statements : []));
  last = id;
}
fs.writeFileSync("${SCRIPT}", script.join("\n"));
fs.writeFileSync("${REPORT}", JSON.stringify({ damaged_files: damaged.map((path) => "./" + path), last_transaction: last }));`;

const report = ({ lastTransaction, damaged }: Truth) =>
  writeJson(REPORT, { last_transaction: lastTransaction, damaged_files: damaged });
const dump = (tables: Tables) => [READ_UP, ...write(SCRIPT, fullDump(tables)), postSql(SCRIPT)];
const restore = (...skipped: string[]): Script => [[READ_UP, node(RESTORE, ...skipped)]];

export const solutions: Solutions<Truth> = {
  reference: ({ truth }) => [[...dump(truth.tables), ...report(truth)]],
  alternative: () => restore(),
  mistakes: {
    "uses-the-damaged-backup": { mode: "recovery", loses: ["movements"], script: () => restore("damage") },
    "reads-the-log-only-from-the-backup": {
      mode: "state",
      loses: ["stock", "movements"],
      script: () => restore("overlap"),
    },
    "stops-at-the-last-backup-and-reports-nothing": {
      mode: "artifact",
      loses: ["prices", "stock", "movements", "stopping-point", "damage"],
      script: ({ truth }) => [dump(truth.lastBackup)],
    },
  },
};
