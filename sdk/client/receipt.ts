import { readFile } from "node:fs/promises";
import { Envelope, openDocument, type Signed } from "@hb/schemas/envelope";
import { BoardError } from "@hb/schemas/errors";
import { parseJson } from "@hb/schemas/json";
import { RECEIPT, type Receipt } from "@hb/schemas/receipt";
import type { SignedRun } from "@hb/schemas/statement";
import { unlessMissing } from "./files.ts";

/** A receipt is kept beside its bundle. */
export const receiptPath = (bundle: string): string => `${bundle.replace(/\.hbz$/, "")}.receipt.json`;

/** Checks that a receipt is for this statement and, where the board's key is known, from that board. */
export function openReceipt(envelope: Envelope, run: SignedRun, boardKey = run.ticket?.signer): Signed<Receipt> {
  const receipt = openDocument(RECEIPT, envelope);
  if (boardKey && receipt.signer !== boardKey) {
    throw new BoardError("bad_signature", `The receipt is signed by ${receipt.signer}, not by the board (${boardKey})`);
  }
  if (receipt.payload.runId !== run.runId || receipt.payload.statementDigest !== run.digest) {
    throw new BoardError("digest_mismatch", "The receipt is for another statement than this bundle's");
  }
  return receipt;
}

export async function readReceipt(bundle: string, run: SignedRun): Promise<Signed<Receipt> | null> {
  const path = receiptPath(bundle);
  const bytes = await unlessMissing(readFile(path));
  return bytes && openReceipt(parseJson(Envelope, bytes, path), run);
}
