import { BoardError } from "@hb/schemas/errors";
import { submitterIdOf } from "@hb/schemas/keys";
import type { Submitter } from "@hb/schemas/submitter";
import { eq, sql } from "drizzle-orm";
import type { Board } from "../context.ts";
import { listOf } from "../db/queries.ts";
import { keys, type Notice, submitters } from "../db/schema.ts";
import { now } from "../time.ts";

/** Select these wherever a submitter is shown. A submitter is official while it holds an operator's key. */
export const submitterColumns = ({ settings }: Board) => ({
  id: submitters.id,
  name: submitters.name,
  repository: submitters.repository,
  approved: submitters.approved,
  banned: submitters.banned,
  official:
    sql`submitters.id in (select submitter_id from keys where key in ${listOf(settings.OPERATOR_KEYS)})`.mapWith(
      Boolean,
    ),
});

export interface SubmitterRecord extends Omit<Submitter, "trust"> {
  approved: boolean;
  banned: Notice | null;
  official: boolean;
}

export function showSubmitter({ id, name, repository, approved, banned, official }: SubmitterRecord): Submitter {
  if (banned) return { id, name: null, repository: null, trust: "regraded" };
  const isIdentified = approved || repository !== null;
  return { id, name, repository, trust: official ? "official" : isIdentified ? "identified" : "regraded" };
}

/** The holder of a key. */
export interface Signer {
  key: string;
  submitter: SubmitterRecord;
  /** False until the key's first accepted request. */
  isKnown: boolean;
  isRevoked: boolean;
  isOperator: boolean;
  /** A keyed hash of the caller's network address. */
  address: string;
}

export async function findSigner(board: Board, key: string, address: string): Promise<Signer> {
  const found = await board.db
    .select({ submitter: submitterColumns(board), revokedAt: keys.revokedAt })
    .from(keys)
    .innerJoin(submitters, eq(submitters.id, keys.submitterId))
    .where(eq(keys.key, key))
    .get();
  const isOperator = board.settings.OPERATOR_KEYS.includes(key);
  const newcomer = { name: null, repository: null, approved: false, banned: null, official: isOperator };
  const submitter = found?.submitter ?? { id: submitterIdOf(key), ...newcomer };
  return { key, submitter, isKnown: found !== undefined, isRevoked: Boolean(found?.revokedAt), isOperator, address };
}

/** The holder of a key that may sign. */
export async function requireSigner(board: Board, key: string, address: string): Promise<Signer> {
  const signer = await findSigner(board, key, address);
  if (signer.isRevoked) throw new BoardError("key_revoked", `The key ${key} has been revoked`);
  const { id, banned } = signer.submitter;
  if (banned) throw new BoardError("banned", `Submitter ${id} is banned: ${banned.reason}`);
  return signer;
}

/** Statements that record a signer, and do nothing if it is known. */
export const enrol = ({ db }: Board, { key, submitter }: Signer) =>
  [
    db.insert(submitters).values({ id: submitter.id }).onConflictDoNothing(),
    db.insert(keys).values({ key, submitterId: submitter.id, addedAt: now() }).onConflictDoNothing(),
  ] as const;
