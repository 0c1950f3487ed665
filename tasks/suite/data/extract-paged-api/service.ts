import { refuse, reply, routes, type Service, type ServiceResponse } from "../../../kit/service.ts";
import { NOTE_PREVIEW, type Order, PAGE_SIZE, PAGES_PER_LISTING, type Truth } from "./generate.ts";

interface Listing {
  /** The day and id from which the next page starts, both included. */
  from: string;
  limit: number;
  withArchived: boolean;
  page: number;
}

export interface State extends Truth {
  calls: number;
  pages: number;
  changes: { number: number; id: string; change: string }[];
  cursors: Map<string, Listing>;
}

const placeOf = (order: Order) => order.created + order.id;

function present(order: Order, { isPreview = false, isDegraded = false } = {}) {
  const isCut = isPreview && order.note.length > NOTE_PREVIEW;
  return {
    id: order.id,
    created: order.created,
    customer: order.customer,
    status: order.status,
    archived: order.archived,
    total_cents: isDegraded ? 0 : order.totalCents,
    ledger_ref: order.ledgerRef,
    note: isCut ? order.note.slice(0, NOTE_PREVIEW) : order.note,
    ...(isCut && { note_truncated: true }),
  };
}

/** JSON.stringify cannot write a number beyond 2^53, so the references lose their quotes afterwards. */
function replyWithNumbers(body: unknown): ServiceResponse {
  const response = reply(200, body);
  return { ...response, body: response.body.replace(/"ledger_ref":"(\d+)"/g, '"ledger_ref":$1') };
}

function applyEdits(state: State): void {
  for (const { id, becomes } of state.edits.filter(({ afterPages }) => afterPages === state.pages)) {
    state.orders = state.orders.flatMap((order) => (order.id === id ? (becomes ?? []) : order));
    state.changes.push({ number: state.changes.length + 1, id, change: becomes ? "updated" : "deleted" });
  }
}

function servePage(state: State, listing: Listing): ServiceResponse {
  if (listing.page > PAGES_PER_LISTING) return refuse(410, "This listing has expired");
  const rest = state.orders.filter(
    (order) => placeOf(order) >= listing.from && (listing.withArchived || !order.archived),
  );
  const isDegraded = ++state.pages % state.degradedEvery === 0;
  const next = rest.length > listing.limit ? rest[Math.max(1, listing.limit - (state.pages % 3))] : undefined;
  const cursor = `c_${(state.pages * 7919).toString(36)}`;
  if (next) state.cursors.set(cursor, { ...listing, from: placeOf(next), page: listing.page + 1 });
  const response = replyWithNumbers({
    data: rest.slice(0, listing.limit).map((order) => present(order, { isPreview: true, isDegraded })),
    ...(next && { next_cursor: cursor }),
    ...(isDegraded && { warnings: ["Pricing did not answer in time, so the totals on this page are placeholders"] }),
  });
  applyEdits(state);
  return response;
}

const route = routes<State>({
  "GET /orders": (state, { query }) => {
    const cursor = query.get("cursor");
    if (cursor) {
      const listing = state.cursors.get(cursor);
      return listing ? servePage(state, listing) : refuse(400, "There is no such cursor");
    }
    const [limit, from] = [Number(query.get("limit") ?? 20), query.get("created_from") ?? ""];
    if (!Number.isInteger(limit) || limit < 1) return refuse(400, "limit must be a positive whole number");
    if (!/^(\d{4}-\d\d-\d\d)?$/.test(from)) return refuse(400, "created_from must be YYYY-MM-DD");
    return servePage(state, {
      from,
      limit: Math.min(limit, PAGE_SIZE),
      withArchived: query.get("include") === "archived",
      page: 1,
    });
  },
  "GET /orders/:id": (state, _, id) => {
    const order = state.orders.find((each) => each.id === id);
    return order ? replyWithNumbers(present(order)) : refuse(404, "There is no such order");
  },
  "GET /changes": (state, { query }) => {
    const since = Number(query.get("since") ?? 0);
    if (!Number.isInteger(since)) return refuse(400, "since must be a whole number");
    return reply(200, { changes: state.changes.filter(({ number }) => number > since) });
  },
});

export const service: Service<Truth, State> = {
  start: (truth) => ({ ...truth, calls: 0, pages: 0, changes: [], cursors: new Map() }),
  handle: (state, request) =>
    ++state.calls % state.rateLimitEvery === 0
      ? refuse(429, "Too many requests", { "retry-after": "0" })
      : route(state, request),
};
