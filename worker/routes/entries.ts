import { EntryId, pageOf } from "@hb/schemas/api/common";
import { Entry, EntryComparison, EntryRow } from "@hb/schemas/api/entries";
import { Sha256 } from "@hb/schemas/bytes";
import { SubmitterId } from "@hb/schemas/keys";
import { SuiteName } from "@hb/schemas/plan";
import { Share } from "@hb/schemas/verdict";
import { z } from "zod";
import { badgeOf } from "../board/exports.ts";
import { compareEntries, listEntries, requireListing, showEntry } from "../views/entries.ts";
import { pageQuery } from "../views/paging.ts";
import { type App, route } from "./route.ts";

export function addEntryRoutes(app: App): void {
  const params = { id: EntryId };
  const filters = { suite: SuiteName.optional(), configuration: Sha256.optional(), submitter: SubmitterId.optional() };
  const margin = z.string().min(1).transform(Number).pipe(Share).optional();

  route(
    app,
    {
      path: "/entries",
      summary: "Every entry",
      query: { ...filters, ...pageQuery(EntryId) },
      answer: pageOf(EntryRow),
    },
    ({ board, query }) => listEntries(board, query),
  );

  route(app, { path: "/entries/{id}", summary: "An entry in full", params, answer: Entry }, ({ board, params }) =>
    showEntry(board, params.id),
  );

  route(
    app,
    { path: "/entries/{id}/badge.svg", summary: "An entry's badge, for a README", params, answer: "image/svg+xml" },
    async ({ board, params }) => {
      const headers = { "content-type": "image/svg+xml", "cache-control": "max-age=300" };
      return new Response(badgeOf((await requireListing(board, params.id)).row), { headers });
    },
  );

  route(
    app,
    {
      path: "/compare",
      summary: "Entry b against entry a, paired by task",
      query: { a: EntryId, b: EntryId, margin },
      answer: EntryComparison,
    },
    ({ board, query }) => compareEntries(board, query),
  );
}
