import { z } from "zod";

export const API_PREFIX = "/api/v1";

export const Count = z.int().nonnegative();

/** An RFC 9457 problem. Clients go by `code`, and must expect codes that they do not know. */
export const Problem = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.string(),
  detail: z.string(),
});
export type Problem = z.infer<typeof Problem>;

export const MAX_PAGE_SIZE = 500;

/** Pass `next` as the `after` parameter to get the following page. It is null on the last. */
export const pageOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), next: z.string().nullable() });

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export const EntryId = z.string().regex(/^[0-9a-f]{20}$/, "expected an entry id of 20 hex digits");

/** Where the site shows a run and an entry. */
export const runPage = (runId: string): string => `/run/?id=${runId}`;
export const entryPage = (entryId: string): string => `/entry/?id=${entryId}`;
