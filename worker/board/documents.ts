import { sha256 } from "@hb/schemas/bytes";
import type { Board } from "../context.ts";
import { boardState } from "../db/schema.ts";
import { logError } from "../log.ts";
import { deleteUnder } from "../storage.ts";

const PREFIX = "board/";

/** Changes whenever any stored document would. It is their ETag, and finding it reads one row. */
export async function boardStamp({ db, release }: Board): Promise<string> {
  const state = await db.select({ version: boardState.version }).from(boardState).get();
  return sha256(`${release} ${state?.version}`).slice(0, 20);
}

/** Something that is worked out from all entries. It is built once for each stamp, and kept in R2. */
export interface StoredDocument<Content> {
  name: string;
  build(): Promise<Content>;
}

/** The stamp is in the key, so a slow writer cannot replace a newer document, and a lost one is just built again. */
export async function readDocument(board: Board, stamp: string, document: StoredDocument<unknown>): Promise<BodyInit> {
  const key = `${PREFIX}${stamp}/${document.name}.json`;
  const stored = await board.bucket.get(key);
  if (stored) return stored.body;
  const text = JSON.stringify(await document.build());
  // R2 takes one write a second to a key, and another request may just have made it.
  await board.bucket.put(key, text).catch((error) => logError("document_not_stored", error, { key }));
  return text;
}

export const parseDocument = async <Content>(board: Board, stamp: string, document: StoredDocument<Content>) =>
  new Response(await readDocument(board, stamp, document)).json<Content>();

export async function deleteOldDocuments(board: Board): Promise<void> {
  const current = `${PREFIX}${await boardStamp(board)}/`;
  await deleteUnder(board.bucket, PREFIX, (key) => key.startsWith(current));
}
