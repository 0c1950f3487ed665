import { sha256 } from "@hb/schemas/bytes";
import { type DocumentKind, type Envelope, openDocument } from "@hb/schemas/envelope";
import { BoardError } from "@hb/schemas/errors";
import { REQUEST_WINDOW_SECONDS } from "@hb/schemas/registration";
import ipaddr from "ipaddr.js";
import type { Board } from "../context.ts";
import { now } from "../time.ts";
import { requireSigner, type Signer } from "./submitters.ts";

/** One IPv6 customer has a whole /64. The hash is keyed, so that the database holds no address. */
export function addressOf(request: Request, { settings }: Board): string {
  const text = request.headers.get("cf-connecting-ip") ?? "";
  const bytes = ipaddr.isValid(text) ? ipaddr.process(text).toByteArray() : [];
  return sha256(`${settings.key.secretKey} ${bytes.slice(0, 8)}`).slice(0, 20);
}

/** Opens a request that was signed for this board just now, by a key that may sign. */
export async function openRequest<Payload extends { audience: string; issuedAt: string }>(
  board: Board,
  kind: DocumentKind<Payload>,
  envelope: Envelope,
  address: string,
): Promise<{ payload: Payload; signer: Signer }> {
  const { payload, signer } = openDocument(kind, envelope);
  if (payload.audience !== board.settings.key.publicKey) {
    throw new BoardError(
      "wrong_audience",
      `${kind.what} was signed for another board, whose key is ${payload.audience}`,
    );
  }
  if (!(Math.abs(Date.parse(payload.issuedAt) - Date.now()) <= REQUEST_WINDOW_SECONDS * 1000)) {
    throw new BoardError("stale_request", `${kind.what} is dated ${payload.issuedAt}, and the time here is ${now()}`);
  }
  return { payload, signer: await requireSigner(board, signer, address) };
}
