import { concatBytes } from "@noble/hashes/utils.js";
import { base64 } from "@scure/base";
import { z } from "zod";
import { canonicalJson, encodeText, sha256 } from "./bytes.ts";
import { BoardError } from "./errors.ts";
import { parseJson } from "./json.ts";
import { isSignedBy, type KeyPair, PublicKey, sign } from "./keys.ts";

/** A DSSE envelope with one signature, whose `keyid` is the signer's public key. */
export const Envelope = z.object({
  payloadType: z.string().max(200),
  payload: z.string(),
  signatures: z.array(z.object({ keyid: PublicKey, sig: z.string().max(100) })).length(1),
});
export type Envelope = z.infer<typeof Envelope>;

/** One kind of signed document. The type is signed too, so that no document can pass for another kind. */
export interface DocumentKind<Payload> {
  /** For messages, such as "The ticket". */
  what: string;
  payloadType: string;
  shape: z.ZodType<Payload>;
}

export interface Signed<Payload> {
  payload: Payload;
  signer: string;
  /** The SHA-256 of the payload's bytes. */
  digest: string;
}

/** DSSE's pre-authentication encoding: the bytes that are signed. */
export function signedBytes(payloadType: string, payload: Uint8Array): Uint8Array {
  const head = `DSSEv1 ${encodeText(payloadType).length} ${payloadType} ${payload.length} `;
  return concatBytes(encodeText(head), payload);
}

/** The same payload and key always give the same envelope. */
export function signDocument<Payload extends object>(
  { payloadType }: DocumentKind<Payload>,
  payload: Payload,
  key: KeyPair,
): Envelope {
  const bytes = encodeText(canonicalJson(payload));
  const sig = base64.encode(sign(signedBytes(payloadType, bytes), key));
  return { payloadType, payload: base64.encode(bytes), signatures: [{ keyid: key.publicKey, sig }] };
}

/** DSSE allows both base64 alphabets. */
export function decodeBase64(text: string, what: string): Uint8Array {
  try {
    return base64.decode(text.replaceAll("-", "+").replaceAll("_", "/"));
  } catch (cause) {
    throw new BoardError("malformed", `${what} holds text that is not padded base64`, { cause });
  }
}

/** Checks the signature before it reads the payload. Whether to trust the signer is for the caller to say. */
export function openDocument<Payload>(kind: DocumentKind<Payload>, envelope: Envelope): Signed<Payload> {
  const { what, payloadType, shape } = kind;
  if (envelope.payloadType !== payloadType) {
    const found = JSON.stringify(envelope.payloadType);
    throw new BoardError("malformed", `${what} has the payload type ${found}; expected ${payloadType}`);
  }
  const [signature] = envelope.signatures;
  if (!signature) throw new BoardError("malformed", `${what} is not signed`);
  const bytes = decodeBase64(envelope.payload, what);
  if (!isSignedBy(signedBytes(payloadType, bytes), decodeBase64(signature.sig, what), signature.keyid)) {
    throw new BoardError("bad_signature", `${what} was changed after signing, or was not signed by the key it names`);
  }
  return { payload: parseJson(shape, bytes, what), signer: signature.keyid, digest: sha256(bytes) };
}
