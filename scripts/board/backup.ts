import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readdir, readFile, rename, rm } from "node:fs/promises";
import { join, relative } from "node:path";
import { createInterface } from "node:readline";
import { encodeText } from "@hb/schemas/bytes";
import { parseJson } from "@hb/schemas/json";
import pMap from "p-map";
import { z } from "zod";
import { jsonText, unlessMissing, writeAtomically } from "../../sdk/client/files.ts";
import { appliedMigrations, type Database, knownMigrations, migrate } from "./migrate.ts";
import type { Stores } from "./stores.ts";

const PAGE_ROWS = 200;
const BATCH_CHARACTERS = 500_000;
const PARALLEL = { concurrency: 8 };

/** `backup.json`. Beside it are `database.jsonl`, with a `[table, row]` on each line, and the bucket's `runs/`. */
const Manifest = z.object({ format: z.literal(1), migrations: z.array(z.string()) });
const Name = z.string().regex(/^\w+$/);
const Line = z.tuple([Name, z.record(Name, z.union([z.string(), z.number(), z.null()]))]);

/**
 * A live board moves on while it is read. With runs first, attempts before grades and objects last, all that a run in
 * the backup needs is in it too.
 */
async function* databaseLines(db: Database): AsyncGenerator<Uint8Array> {
  const tables = await db
    .prepare(`select name from sqlite_master where type = 'table' and name not glob '[_]*' and name not glob 'sqlite_*'
      and name != 'd1_migrations' order by name != 'runs', name`)
    .raw<string[]>();
  for (const table of tables.flat()) {
    const page = db.prepare(
      `select rowid as _row, * from "${table}" where rowid > ? order by rowid limit ${PAGE_ROWS}`,
    );
    for (let after: number | undefined = 0; after !== undefined; ) {
      const rows: { _row: number }[] = (await page.bind(after).all<{ _row: number }>()).results;
      yield encodeText(rows.map(({ _row, ...row }) => `${JSON.stringify([table, row])}\n`).join(""));
      after = rows.at(-1)?._row;
    }
  }
}

async function savedKeys(folder: string): Promise<string[]> {
  const found = await unlessMissing(readdir(join(folder, "runs"), { recursive: true, withFileTypes: true }));
  return (found ?? [])
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)));
}

/** Copies what is new or changed, and deletes what the board has erased. */
async function saveObjects(bucket: Stores["BUCKET"], folder: string): Promise<void> {
  const gone = new Set(await savedKeys(folder));
  async function copy({ key, etag }: { key: string; etag: string }) {
    gone.delete(key);
    const saved = await unlessMissing(readFile(join(folder, key)));
    if (saved && createHash("md5").update(saved).digest("hex") === etag) return;
    const object = await bucket.get(key);
    if (object) await writeAtomically(join(folder, key), new Uint8Array(await object.arrayBuffer()));
  }
  let cursor: string | undefined;
  do {
    const page = await bucket.list({ prefix: "runs/", cursor });
    await pMap(page.objects, copy, PARALLEL);
    cursor = page.truncated ? page.cursor : undefined;
  } while (cursor);
  for (const key of gone) await rm(join(folder, key));
}

/** Writes a backup into an empty folder, or brings the one that is there up to date. */
export async function saveBackup({ DB, BUCKET }: Stores, folder: string): Promise<void> {
  const present = (await unlessMissing(readdir(folder))) ?? [];
  if (present.length > 0 && !present.includes("backup.json"))
    throw new Error(`${folder} is not empty, and holds no backup`);
  const manifest = jsonText({ format: 1, migrations: await appliedMigrations(DB) });
  if (present.length === 0) await writeAtomically(join(folder, "backup.json"), manifest);
  // The new rows replace the old only once their objects are there.
  await writeAtomically(join(folder, "database.jsonl"), databaseLines(DB), {
    async publish(finished, path) {
      await saveObjects(BUCKET, folder);
      await rename(finished, path);
    },
  });
  await writeAtomically(join(folder, "backup.json"), manifest);
}

/** Mends what a backup of a live board can hold half of. */
const AFTER_RESTORE = [
  "delete from attempts where run_id not in (select id from runs where status != 'registered')",
  "delete from grades where run_id not in (select id from runs where status != 'registered')",
  `update runs set status = 'grading', wake_at = created_at, expires_at = null where status = 'uploading'
    and (select min(uploaded) from attempts where run_id = runs.id) = 1`,
  "update entries set version = version + 1",
  "update board_state set version = hex(randomblob(16))",
];

async function insertRows(db: Database, file: string): Promise<void> {
  let batch: ReturnType<Database["prepare"]>[] = [];
  let characters = 0;
  for await (const line of createInterface({ input: createReadStream(file), crlfDelay: Infinity })) {
    const [table, row] = parseJson(Line, line, `A line of ${file}`);
    const columns = Object.keys(row);
    const insert = `insert or replace into "${table}" ("${columns.join('", "')}") values (${columns.map(() => "?")})`;
    batch.push(db.prepare(insert).bind(...Object.values(row)));
    characters += line.length;
    if (batch.length < PAGE_ROWS && characters < BATCH_CHARACTERS) continue;
    await db.batch(batch);
    [batch, characters] = [[], 0];
  }
  if (batch.length > 0) await db.batch(batch);
}

/** Fills a board that has no runs. A backup from an older version is migrated. */
export async function restoreBackup({ DB, BUCKET }: Stores, folder: string): Promise<void> {
  const manifest = await unlessMissing(readFile(join(folder, "backup.json")));
  if (!manifest) throw new Error(`${folder} holds no backup`);
  const { migrations } = parseJson(Manifest, manifest, "backup.json");
  const unknown = migrations.find((name) => !knownMigrations().includes(name));
  if (unknown) throw new Error(`The backup is from a newer version, which has the migration ${unknown}`);
  await migrate(DB, migrations);
  if (await DB.prepare("select 1 from runs limit 1").first())
    throw new Error("The board has runs. Restore into an empty one");
  await pMap(
    await savedKeys(folder),
    async (key) => BUCKET.put(key, new Uint8Array(await readFile(join(folder, key)))),
    PARALLEL,
  );
  await insertRows(DB, join(folder, "database.jsonl"));
  await migrate(DB);
  await DB.batch(AFTER_RESTORE.map((statement) => DB.prepare(statement)));
}
