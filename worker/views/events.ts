import type { BoardEvent } from "@hb/schemas/api/board";
import type { Page } from "@hb/schemas/api/common";
import { desc, eq, lt } from "drizzle-orm";
import type { Board } from "../context.ts";
import { events, runs, submitters } from "../db/schema.ts";
import { toPage } from "./paging.ts";

/** A submitter's own words go out of view with its run, or with a ban. The operator's always show. */
export async function listEvents(
  { db }: Board,
  { after, limit }: { after?: number; limit: number },
): Promise<Page<BoardEvent>> {
  const found = await db
    .select({ event: events, hidden: runs.hidden, banned: submitters.banned })
    .from(events)
    .leftJoin(runs, eq(runs.id, events.runId))
    .leftJoin(submitters, eq(submitters.id, events.actor))
    .where(after === undefined ? undefined : lt(events.id, after))
    .orderBy(desc(events.id))
    .limit(limit + 1);
  const shown = found.map(({ event, hidden, banned }) =>
    (hidden ?? banned) && !event.byOperator ? { ...event, reason: null } : event,
  );
  return toPage(shown, limit, (event) => event.id);
}
