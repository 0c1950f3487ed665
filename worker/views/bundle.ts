import { type BundleFile, ENVELOPE_PATH, writeBundle } from "@hb/schemas/bundle";
import { attemptPath } from "@hb/schemas/statement";
import { and, eq, isNull } from "drizzle-orm";
import type { Board } from "../context.ts";
import { attempts } from "../db/schema.ts";
import { attemptKey, getStored, statementKey } from "../storage.ts";
import type { PublicRun } from "./runs.ts";

async function* filesOf({ db, bucket }: Board, { id, statementDigest }: PublicRun): AsyncGenerator<BundleFile> {
  const read = async (key: string) => (await getStored(bucket, key)).bytes();
  yield { path: ENVELOPE_PATH, bytes: await read(statementKey(id, statementDigest)) };
  const { task, repeat, attempt, sha256 } = attempts;
  const kept = await db
    .select({ task, repeat, attempt, sha256 })
    .from(attempts)
    .where(and(eq(attempts.runId, id), isNull(attempts.removed)))
    .orderBy(task, repeat, attempt);
  for (const item of kept) yield { path: attemptPath(item), bytes: await read(attemptKey(id, item.sha256)) };
}

/** The envelope as it was received, and every attempt that is public. It is read as fast as the caller takes it. */
export function bundleStream(board: Board, run: PublicRun): ReadableStream<Uint8Array> {
  const chunks = writeBundle(filesOf(board, run));
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
}
