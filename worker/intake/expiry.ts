import { and, eq, inArray, lte, sql } from "drizzle-orm";
import type { Board } from "../context.ts";
import { attempts, entries, grades, type RunRecord, runs } from "../db/schema.ts";
import { deleteUnder, runPrefix } from "../storage.ts";
import { now } from "../time.ts";

/** The run still waits for its statement or for an attempt. */
export const isOpen = () => inArray(runs.status, ["registered", "uploading"]);

/** True from the moment of expiry, whether or not the cron has seen it yet. */
export const hasExpired = ({ status, expiresAt }: Pick<RunRecord, "status" | "expiresAt">): boolean =>
  status === "expired" || (expiresAt !== null && expiresAt <= now());

export async function expireRuns({ db }: Board): Promise<void> {
  const isDue = and(isOpen(), lte(runs.expiresAt, now()));
  await db.batch([
    db
      .update(entries)
      .set({ version: sql`${entries.version} + 1` })
      .where(inArray(entries.id, db.select({ id: runs.entryId }).from(runs).where(isDue))),
    db.update(runs).set({ status: "expired" }).where(isDue),
  ]);
}

/** Deletes what an expired or rejected run had sent. Its record stays. */
export async function purgeRun({ db, bucket }: Board, runId: string): Promise<void> {
  await deleteUnder(bucket, runPrefix(runId));
  await db.batch([
    db.delete(attempts).where(eq(attempts.runId, runId)),
    db.delete(grades).where(eq(grades.runId, runId)),
    db.update(runs).set({ purged: true }).where(eq(runs.id, runId)),
  ]);
}
