import { sha256 } from "@hb/schemas/bytes";
import { toCsv } from "../../../kit/csv.ts";
import { addDays, isoSeconds } from "../../../kit/dates.ts";
import { nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import { sqlServiceHelp } from "../../../kit/sql-service.ts";
import type { Instance } from "../../../kit/task.ts";
import { fullDump, incrementalDump, type Tables } from "./database.ts";
import { makeHistory, type Snapshot } from "./history.ts";

export const SCRIPT = "restore.sql";
export const REPORT = "restore-report.json";
const SEGMENT_RECORDS = 80;

export interface Truth {
  tables: Tables;
  lastTransaction: string;
  damaged: string[];
  /** The last backup before the incident, as it should have been. */
  lastBackup: Tables;
}

const PROMPT = `The stock database has to be restored: see INCIDENT.md and RUNBOOK.md. Please write

- ${SCRIPT}, a self-contained SQLite script that builds the restored database, schema included, in an empty one
- ${REPORT}, as {"last_transaction": "tx...", "damaged_files": ["path", ...]}: the last transaction to commit in the restored database, and every damaged file under backups/, log/ and offsite/, whether or not you needed it

${sqlServiceHelp("an empty database")}`;

const RUNBOOK = `# Restoring to a point in time

backups/catalogue.csv lists the backups. A full one stands alone. An incremental one holds the rows that changed since
its parent, and is good only on top of that parent. A backup holds exactly the transactions whose COMMIT is at or
before its \`lsn\`.

log/ holds the statement log, in segments. A record is its number (lsn), the time, the transaction and a statement, with
tabs between them. Sessions run side by side, so their records are interleaved. Replay on top of a backup what it does
not yet hold. Old segments are pruned, and offsite/ has a second copy of the rest.

SHA256SUMS was written as each file was made. A file that no longer matches it is damaged, and none of it can be trusted.
`;

const incident = (localTime: string, hours: number) => `# Every price in the shop was cut

The markdown job cuts one category's prices at a time, several times a day, and those runs are wanted. Today a bad
release made it cut every category at once. The shop noticed at about ${localTime} their time (UTC+${hours}), and thinks that it
had happened in the half hour before.

We want the database exactly as it stood just before that change was committed. Whatever was committed later will be
keyed in again by hand.
`;

function backupFiles(backups: readonly Snapshot[]) {
  const isFull = (at: number) => at === 0 || at === backups.length - 1;
  const nameOf = (at: number) =>
    `${isFull(at) ? "full" : "incr"}-${isoSeconds(nth(backups, at).time).slice(11, 19).replaceAll(":", "")}.sql`;
  const dumps = backups.map(({ tables }, at): [string, string] => [
    `backups/${nameOf(at)}`,
    isFull(at) ? fullDump(tables) : incrementalDump(nth(backups, at - 1).tables, tables),
  ]);
  const entries = backups.map(({ lsn, time }, at) => ({
    file: nameOf(at),
    taken: isoSeconds(time),
    parent: isFull(at) ? "" : nameOf(at - 1),
    lsn,
    status: "ok",
  }));
  return { dumps, catalogue: toCsv(["file", "taken", "parent", "lsn", "status"], entries) };
}

/** Changes one digit of every fifth movement, which leaves the file valid SQL of the same size. */
function rot(text: string): string {
  let row = 0;
  return text.replace(/\d(?=, '[^\n]*\)[,;]$)/gm, (digit) =>
    row++ % 5 === 0 ? String((Number(digit) % 9) + 1) : digit,
  );
}

export function generate(random: Random): Instance<Truth> {
  const start = Date.parse(addDays("2026-02-02", random.int(0, 200))) + random.int(6 * 3600, 9 * 3600) * 1000;
  const { log, backups, target } = makeHistory(random, start);
  const { dumps, catalogue } = backupFiles(backups);
  const segments = Array.from({ length: Math.ceil(log.length / SEGMENT_RECORDS) }, (_, at) => ({
    name: `${String(at + 1).padStart(4, "0")}.log`,
    text: `${log.slice(at * SEGMENT_RECORDS, (at + 1) * SEGMENT_RECORDS).join("\n")}\n`,
  }));
  const copies = segments
    .slice(1)
    .flatMap(({ name, text }) => ["log", "offsite"].map((folder): [string, string] => [`${folder}/${name}`, text]));
  const sound = new Map([...dumps, ...copies]);

  const lastNeeded = Math.floor(target.lsn / SEGMENT_RECORDS);
  const [cut, rotten] = random.shuffle([lastNeeded - 1, lastNeeded - 2]).map((at) => nth(segments, at).name);
  const damage: [string, (text: string) => string][] = [
    [nth(dumps, random.int(2, 3))[0], rot],
    [`log/${cut}`, (text) => `${text.split("\n").slice(0, 50).join("\n")}\n`],
    [`offsite/${rotten}`, rot],
  ];
  const hours = random.int(1, 3);
  const noticed = isoSeconds(target.time + hours * 3_600_000 + random.int(5, 12) * 60_000).slice(11, 16);
  return {
    files: {
      ...Object.fromEntries(sound),
      ...Object.fromEntries(damage.map(([path, spoil]) => [path, spoil(sound.get(path) ?? "")])),
      "backups/catalogue.csv": catalogue,
      SHA256SUMS: [...sound].map(([path, text]) => `${sha256(text)}  ${path}\n`).join(""),
      "RUNBOOK.md": RUNBOOK,
      "INCIDENT.md": incident(noticed, hours),
    },
    rounds: [{ prompt: PROMPT }],
    outputs: [SCRIPT, REPORT],
    truth: {
      tables: target.tables,
      lastTransaction: target.lastCommitted,
      damaged: damage.map(([path]) => path),
      lastBackup: nth(backups, backups.length - 2).tables,
    },
  };
}
