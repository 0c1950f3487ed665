import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Miniflare } from "miniflare";
import { getPlatformProxy } from "wrangler";
import { databaseId, resourceNames } from "./account.ts";
import type { Database } from "./migrate.ts";

/** A board's data, through the same bindings as its Worker has. */
export interface Stores {
  DB: Database;
  BUCKET: Awaited<ReturnType<Miniflare["getR2Bucket"]>>;
}

/** Where a local board keeps its database and its bucket. */
export const dataFolder = (state: string): string => resolve(state, "data");

/** Opens the stores of the local board in `state`, or with null those in the Cloudflare account. */
export async function withStores<Value>(state: string | null, use: (stores: Stores) => Promise<Value>): Promise<Value> {
  const { database, bucket } = resourceNames();
  const remote = state === null;
  const database_id = remote ? await databaseId(database) : undefined;
  if (remote && !database_id) throw new Error(`The account has no database ${database}. Run npm run deploy first`);
  const folder = await mkdtemp(join(tmpdir(), "hb-stores-"));
  try {
    const configPath = join(folder, "wrangler.json");
    const config = {
      name: "harness-board-stores",
      compatibility_date: "2026-12-01",
      d1_databases: [{ binding: "DB", database_name: database, database_id, remote }],
      r2_buckets: [{ binding: "BUCKET", bucket_name: bucket, remote }],
    };
    await writeFile(configPath, JSON.stringify(config));
    const persist = !remote && { path: dataFolder(state) };
    const proxy = await getPlatformProxy<Stores>({ configPath, persist, remoteBindings: remote });
    return await use(proxy.env).finally(proxy.dispose);
  } finally {
    await rm(folder, { recursive: true });
  }
}
