import { and, eq, isNotNull, lte, sql } from "drizzle-orm";
import { publishEntry } from "../board/refresh.ts";
import type { Board } from "../context.ts";
import { type RunRecord, runs } from "../db/schema.ts";
import { now, secondsFromNow } from "../time.ts";
import { failRun, finishRun } from "./finish.ts";
import { dueAttempts, graderFault, gradeSlice, SLICE_ATTEMPTS } from "./slice.ts";
import { inTurn } from "./turn.ts";
import { wake } from "./wake.ts";

/** For a grader that throws. One that dies gets more, since a restart or another run can be the cause. */
const MAX_FAILURES = 3;
const MAX_CRASHES = 5;

/** The try is counted before any work, so that it counts even when the isolate dies. */
async function take({ db, settings }: Board, runId: string): Promise<RunRecord | undefined> {
  const [run] = await db
    .update(runs)
    .set({
      wakeAt: secondsFromNow(settings.LEASE_SECONDS),
      tries: sql`tries + 1`,
      solo: sql`iif(tries > 0, ${SLICE_ATTEMPTS}, solo)`,
    })
    .where(and(eq(runs.id, runId), lte(runs.wakeAt, now())))
    .returning();
  return run;
}

async function release({ db }: Board, { id }: RunRecord, tries: number): Promise<void> {
  await db
    .update(runs)
    .set({ wakeAt: now(), tries: sql`min(tries, ${tries})` })
    .where(and(eq(runs.id, id), isNotNull(runs.wakeAt)));
}

async function step(board: Board, run: RunRecord): Promise<"more" | "ended"> {
  const due = await dueAttempts(board, run, run.solo > 0 ? 1 : SLICE_ATTEMPTS);
  const [first] = due;
  if (!first) {
    await finishRun(board, run);
    return "ended";
  }
  const hasCrashed = run.tries > MAX_CRASHES;
  const fault = hasCrashed ? graderFault(first, "The grader crashed") : await gradeSlice(board, run, due);
  if (!fault) return "more";
  if (fault.status === "grader_error" && run.tries < MAX_FAILURES) {
    await release(board, run, run.tries);
    return "more";
  }
  await failRun(board, run, fault);
  return "ended";
}

/** Does one bounded piece of a run's grading. A message that is late, repeated or for nothing does nothing. */
export async function advanceRun(board: Board, runId: string): Promise<void> {
  const next = await inTurn("grader", async () => {
    const run = await take(board, runId);
    if (!run) return null;
    try {
      return { state: await step(board, run), entryId: run.entryId };
    } catch (error) {
      // A failing store is not the run's fault, so the try is given back.
      await release(board, run, run.tries - 1);
      throw error;
    }
  });
  if (next?.state === "more") await wake(board, [runId]);
  if (next?.state === "ended") await publishEntry(board, next.entryId);
}
