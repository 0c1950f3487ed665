import type { BoardInfo } from "@hb/schemas/api/board";
import type { Page, Problem } from "@hb/schemas/api/common";
import type { Leaderboard } from "@hb/schemas/api/entries";
import { apiUrl, type Query } from "./links.ts";

// Only types come from the schemas, which keeps zod out of the browser.

const TIMEOUT_MS = 30_000;

/** The board answered that there is no such thing, so asking again will not help. */
export class NotFound extends Error {}

export async function getJson<Answer>(path: string, query: Query = {}): Promise<Answer> {
  const response = await fetch(apiUrl(path, query), { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (response.ok) return response.json();
  const problem: Partial<Problem> = await response.json().catch(() => ({}));
  const message = problem.detail ?? `The board answered with status ${response.status}`;
  throw response.status < 500 && response.status !== 429 ? new NotFound(message) : new Error(message);
}

export async function getAll<Item>(path: string, query: Query = {}): Promise<Item[]> {
  const items: Item[] = [];
  let after: string | null = null;
  do {
    const page: Page<Item> = await getJson(path, { ...query, after, limit: 500 });
    items.push(...page.items);
    after = page.next;
  } while (after !== null);
  return items;
}

let info: Promise<BoardInfo> | undefined;

/** Several parts of a page need it, and it is fetched once. */
export function getBoardInfo(): Promise<BoardInfo> {
  info ??= getJson<BoardInfo>("/board").catch((error) => {
    info = undefined;
    throw error;
  });
  return info;
}

export const getLeaderboard = (suite?: string): Promise<Leaderboard> => getJson("/leaderboard", { suite });
