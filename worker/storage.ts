/** Everything of a run is under one prefix, so that no run's erasure or expiry can touch another's. */
export const runPrefix = (runId: string): string => `runs/${runId}/`;

export const statementKey = (runId: string, digest: string): string => `${runPrefix(runId)}statements/${digest}.json`;

export const attemptKey = (runId: string, sha256: string): string => `${runPrefix(runId)}attempts/${sha256}.zip`;

/** The whole grades of one slice, by trial name. */
export const newGradesKey = (runId: string): string => `${runPrefix(runId)}grades/${crypto.randomUUID()}.json`;

/** An object that the database says is there. */
export async function getStored(bucket: R2Bucket, key: string): Promise<R2ObjectBody> {
  const object = await bucket.get(key);
  if (!object) throw new Error(`R2 has no ${key}`);
  return object;
}

export async function deleteUnder(bucket: R2Bucket, prefix: string, keep = (_key: string) => false): Promise<void> {
  let cursor: string | undefined;
  do {
    const page = await bucket.list({ prefix, cursor });
    const keys = page.objects.map((object) => object.key).filter((key) => !keep(key));
    if (keys.length > 0) await bucket.delete(keys);
    cursor = page.truncated ? page.cursor : undefined;
  } while (cursor);
}
