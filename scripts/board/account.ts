import { unstable_readConfig } from "wrangler";
import { z } from "zod";
import { messageOf } from "../../sdk/errors.ts";
import { WRANGLER_CONFIG, wrangler } from "./tools.ts";

/** The names that wrangler.jsonc gives the board's parts in a Cloudflare account. */
export function resourceNames() {
  const config = unstable_readConfig({ config: WRANGLER_CONFIG });
  return z.object({ database: z.string(), bucket: z.string(), queue: z.string() }).parse({
    database: config.d1_databases[0]?.database_name,
    bucket: config.r2_buckets[0]?.bucket_name,
    queue: config.queues.producers?.[0]?.queue,
  });
}

/** Null if wrangler says that the thing does not exist. Any other failure must not pass for that. */
async function unlessAbsent(absent: RegExp, ...args: string[]): Promise<string | null> {
  try {
    return await wrangler(...args);
  } catch (error) {
    if (absent.test(messageOf(error))) return null;
    throw error;
  }
}

export async function databaseId(name: string): Promise<string | undefined> {
  const listed = JSON.parse(await wrangler("d1", "list", "--json"));
  const databases = z.array(z.object({ uuid: z.string(), name: z.string() })).parse(listed);
  return databases.find((database) => database.name === name)?.uuid;
}

/** Makes whichever of the database, the bucket and the queue the account lacks. */
export async function provideResources(): Promise<void> {
  const { database, bucket, queue } = resourceNames();
  if (!(await databaseId(database))) await wrangler("d1", "create", database, "--no-update-config");
  const buckets = (await wrangler("r2", "bucket", "list")).split(/\s+/);
  if (!buckets.includes(bucket)) await wrangler("r2", "bucket", "create", bucket, "--no-update-config");
  if ((await unlessAbsent(/does not exist/, "queues", "info", queue)) === null)
    await wrangler("queues", "create", queue);
}

/** Empty before the first deployment. */
export async function secretNames(): Promise<string[]> {
  const listed = await unlessAbsent(/Worker ".*" not found/, "secret", "list", "--format", "json");
  return z
    .array(z.object({ name: z.string() }))
    .parse(JSON.parse(listed ?? "[]"))
    .map(({ name }) => name);
}
