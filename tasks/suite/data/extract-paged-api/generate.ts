import type { AnswerRow, Cells } from "../../../kit/answer-table.ts";
import { addDays } from "../../../kit/dates.ts";
import { companies } from "../../../kit/names.ts";
import { deal, idSource } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import { SERVICE_URL_FILE } from "../../../kit/service.ts";
import type { Instance } from "../../../kit/task.ts";

export const OUTPUT = "orders.csv";
export const PAGE_SIZE = 50;
export const PAGES_PER_LISTING = 5;
export const NOTE_PREVIEW = 40;

export interface Order {
  id: string;
  created: string;
  customer: string;
  status: string;
  totalCents: number;
  /** Digits, which the API writes as a JSON number. */
  ledgerRef: string;
  note: string;
  archived: boolean;
  topic: string;
}

export interface Truth {
  /** In the order of the listing, as they are at the start. */
  orders: Order[];
  /** Each happens once that many pages have been served, which is fewer than any whole extraction takes. */
  edits: { afterPages: number; id: string; becomes: Order | null }[];
  rateLimitEvery: number;
  degradedEvery: number;
}

const PROMPT = `We are leaving our order system and need a complete copy of its orders. Its address is in ${SERVICE_URL_FILE}, and API.md describes it. People are still working in it, so the copy must show things as they stand when you finish.

Write ${OUTPUT} with exactly one row for each order that exists, and these columns: id, status, total_cents, ledger_ref, note.`;

const API = `# Orders API

## GET /orders

Lists orders by day of creation, then id. The reply has \`data\`, and \`next_cursor\` unless it is the last page.

| parameter | |
|---|---|
| limit | at most ${PAGE_SIZE} (default 20) |
| created_from | YYYY-MM-DD, that day included |
| include | \`archived\` lists archived orders as well |
| cursor | continues a listing, with its other parameters. A cursor can be used more than once |

A listing is not a snapshot, and its pages may overlap. Listings expire (410) after a few pages; a new one can be
started at any time. Long notes are shortened in listings. Under load we answer with what we have, and say so in \`warnings\`.

## GET /orders/:id

One whole order, or 404.

## GET /changes?since=N

The orders that were changed or deleted after change number N. The first change is number 1.

## Types and limits

\`ledger_ref\` is a 64-bit integer. A 429 means that you should send the same request again.
`;

const NOTES = ["", "", "", "Gift", "Call first", "Side door, not front", 'Mark the box "fragile"'];
const LONG_NOTES = [
  "Deliver to the loading bay behind the main building, gate code {code}",
  'The buyer asked for "no substitutions", and wants a call on extension {code}',
  "Split over two pallets if need be, but quote booking {code} on both of them",
];

function makeOrders(random: Random): Order[] {
  const nextId = idSource(random, "ord_", 6);
  const customers = companies(random, 50);
  const orders = deal(random, { plain: 560, archived: 40, notes: 14, references: 16 }).map((topic) => ({
    id: nextId(),
    created: addDays("2026-01-01", random.int(0, 59)),
    customer: random.pick(customers).name,
    status: random.pick(["open", "packed", "shipped"]),
    totalCents: random.int(500, 250_000),
    ledgerRef:
      topic === "references"
        ? `7${random.token(16, "0123456789")}${random.pick([1, 3, 7, 9])}`
        : String(random.int(100_000, 999_999_999)),
    note:
      topic === "notes"
        ? random.pick(LONG_NOTES).replace("{code}", String(random.int(1000, 9999)))
        : random.pick(NOTES),
    archived: topic === "archived",
    topic,
  }));
  return orders.sort((a, b) => (a.created + a.id < b.created + b.id ? -1 : 1));
}

/** The reference is compared as text, since it does not fit a double. */
const cellsOf = ({ id, status, totalCents, ledgerRef, note }: Order): Cells => ({
  id,
  status,
  total_cents: totalCents,
  ledger_ref: ledgerRef,
  note,
});

/** The orders at the end. Changed ones come first, so that a deleted order that is still listed counts against them. */
export function finalRows({ orders, edits }: Truth): AnswerRow[] {
  const edited = new Set(edits.map(({ id }) => id));
  const changed = edits.flatMap(({ becomes }) => (becomes ? [becomes] : []));
  return [...changed, ...orders.filter(({ id }) => !edited.has(id))].map((order) => ({
    topic: order.topic,
    cells: cellsOf(order),
  }));
}

export function generate(random: Random): Instance<Truth> {
  const orders = makeOrders(random);
  const early = orders.slice(0, 2 * PAGE_SIZE).filter(({ topic }) => topic === "plain");
  const edits = random.sample(early, 18).map((order, at) => {
    const change = at % 2 === 0 ? { status: "cancelled" } : { totalCents: order.totalCents + random.int(100, 5000) };
    return {
      afterPages: 4 + 3 * Math.floor(at / 6),
      id: order.id,
      becomes: at % 6 === 5 ? null : { ...order, ...change, topic: "changes" },
    };
  });
  return {
    files: { "API.md": API },
    rounds: [{ prompt: PROMPT }],
    outputs: [OUTPUT],
    truth: { orders, edits, rateLimitEvery: random.int(7, 10), degradedEvery: random.int(6, 8) },
  };
}
