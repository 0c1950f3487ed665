import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Miniflare } from "miniflare";
import { packagePath } from "../../sdk/installation.ts";

export type Database = Awaited<ReturnType<Miniflare["getD1Database"]>>;

const MIGRATIONS = packagePath("worker/migrations");

export const knownMigrations = (): string[] =>
  readdirSync(MIGRATIONS)
    .filter((name) => name.endsWith(".sql"))
    .sort();

export const appliedMigrations = async (db: Database): Promise<string[]> =>
  (await db.prepare("select name from d1_migrations order by name").raw<string[]>()).flat();

/** Applies those of the migrations that a database lacks, and records them in the table that wrangler keeps. */
export async function migrate(db: Database, migrations = knownMigrations()): Promise<void> {
  await db.exec(
    "create table if not exists d1_migrations (id integer primary key autoincrement, name text unique, applied_at timestamp default current_timestamp not null)",
  );
  const applied = await appliedMigrations(db);
  for (const name of migrations.filter((name) => !applied.includes(name))) {
    const statements = readFileSync(join(MIGRATIONS, name), "utf8").split("--> statement-breakpoint");
    await db.batch([
      ...statements.map((statement) => db.prepare(statement)),
      db.prepare("insert into d1_migrations (name) values (?)").bind(name),
    ]);
  }
}
