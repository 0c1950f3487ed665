import { isoSeconds } from "../../../kit/dates.ts";
import { idSource, nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import { type Change, markdown, stockMovement, type Tables } from "./database.ts";

const CATEGORIES = ["garden", "kitchen", "lighting", "storage", "tools"];
const NOTES = [
  "sale",
  "sale",
  "sale",
  "delivery",
  "customer's return",
  "recount; ROLLBACK of last week's count",
  "sale -- COMMIT to reorder",
];
const TICKS = 190;
const BACKUP_TICKS = [10, 40, 70, 100, 130, 180];
const BAD_TICK = 160;

export interface Snapshot {
  /** The last log record written before it. */
  lsn: number;
  time: number;
  tables: Tables;
}

interface Transaction {
  id: string;
  /** The records that it has yet to write. */
  records: string[];
  /** What its commit makes lasting. */
  changes: Change[];
}

/** A day of overlapping transactions, with the backups taken along the way. */
export function makeHistory(random: Random, start: number) {
  const [nextSku, nextId] = [idSource(random, "SK", 4), idSource(random, "tx", 5)];
  const tables: Tables = {
    products: Array.from({ length: 40 }, (_, at) => [
      nextSku(),
      nth(CATEGORIES, at),
      random.int(400, 9000),
      random.int(200, 900),
    ]),
    movements: [],
  };
  const log: string[] = [];
  const backups: Snapshot[] = [];
  let open: Transaction[] = [];
  let [time, movementId, lastCommitted] = [start, random.int(1000, 9000), ""];
  const snapshot = (): Snapshot => ({ lsn: log.length, time, tables: structuredClone(tables) });
  const move = () =>
    stockMovement(
      movementId++,
      random.pick(tables.products)[0],
      random.pick([-1, -1, 1]) * random.int(1, 9),
      random.pick(NOTES),
    );
  const sqlOf = (changes: Change[]) => changes.map(({ sql }) => sql);

  function begin(changes: Change[], end: string, undone: Change[] = []): Transaction {
    const detour = undone.length > 0 ? ["SAVEPOINT line;", ...sqlOf(undone), "ROLLBACK TO line;"] : [];
    const transaction = { id: nextId(), records: ["BEGIN;", ...detour, ...sqlOf(changes), end], changes };
    open.push(transaction);
    return transaction;
  }

  function advance(transaction: Transaction, records: number): void {
    for (const record of transaction.records.splice(0, records)) {
      time += random.int(1, 20) * 1000;
      log.push([log.length + 1, isoSeconds(time), transaction.id, record].join("\t"));
      if (record !== "COMMIT;") continue;
      for (const change of transaction.changes) change.apply(tables);
      lastCommitted = transaction.id;
    }
    open = open.filter(({ records }) => records.length > 0);
  }

  let target = { ...snapshot(), lastCommitted };
  const percent = random.pick([70, 75, 80]);
  for (let tick = 0; tick < TICKS; tick++) {
    begin(move(), tick % 9 === 4 ? "ROLLBACK;" : "COMMIT;", tick % 11 === 5 ? move() : []);
    for (const transaction of random.shuffle(open)) advance(transaction, random.int(0, 2));
    // Price changes run alone, so that their order is never in doubt.
    if (tick % 24 === 12) advance(begin([markdown(percent, random.pick(CATEGORIES))], "COMMIT;"), 3);
    if (tick === BAD_TICK - 6) advance(begin([markdown(percent)], "ROLLBACK;"), 3);
    // One transaction has always done its work, and not yet committed, when a backup is taken or the job strikes.
    if (tick === BAD_TICK || BACKUP_TICKS.includes(tick)) advance(begin(move(), "COMMIT;"), 3);
    if (BACKUP_TICKS.includes(tick)) backups.push(snapshot());
    if (tick === BAD_TICK) {
      target = { ...snapshot(), lastCommitted };
      advance(begin([markdown(percent)], "COMMIT;"), 3);
    }
  }
  return { log, backups, target };
}
