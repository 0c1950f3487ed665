import { MAX_PAGE_SIZE, type Page } from "@hb/schemas/api/common";
import { z } from "zod";

export const wholeNumber = z
  .string()
  .regex(/^\d{1,15}$/, "expected a whole number")
  .transform(Number);

/** The query of a paged list whose cursors have the given shape. */
export const pageQuery = <Cursor extends z.ZodType>(cursor: Cursor) => ({
  after: cursor.optional().describe("The `next` of the page before"),
  limit: wholeNumber.pipe(z.int().min(1).max(MAX_PAGE_SIZE)).default(100).describe(`At most ${MAX_PAGE_SIZE}`),
});

/** `found` was asked for one item more than `limit`, to tell whether there is a next page. */
export function toPage<Item>(found: Item[], limit: number, cursorOf: (item: Item) => string | number): Page<Item> {
  const items = found.slice(0, limit);
  const last = items.at(-1);
  return { items, next: last !== undefined && found.length > limit ? String(cursorOf(last)) : null };
}

export const mapPage = <From, To>({ items, next }: Page<From>, show: (item: From) => To): Page<To> => ({
  items: items.map(show),
  next,
});
