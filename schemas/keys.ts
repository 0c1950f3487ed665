import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { z } from "zod";
import { sha256 } from "./bytes.ts";
import { BoardError } from "./errors.ts";

const KEY_PATTERN = /^[0-9a-f]{64}$/;

export const PublicKey = z.string().regex(KEY_PATTERN, "expected an Ed25519 public key as 64 lower-case hex digits");
export const SecretKey = z.string().regex(KEY_PATTERN, "expected an Ed25519 secret key as 64 lower-case hex digits");

export interface KeyPair {
  publicKey: string;
  secretKey: string;
}

export const keyPairOf = (secretKey: string): KeyPair => ({
  publicKey: bytesToHex(ed25519.getPublicKey(hexToBytes(secretKey))),
  secretKey,
});

export const SubmitterId = z.string().regex(/^[0-9a-f]{20}$/, "expected a submitter id of 20 hex digits");

/** A submitter is named after its first key, and keeps that id when its keys change. */
export const submitterIdOf = (firstKey: string): string => sha256(hexToBytes(firstKey)).slice(0, 20);

/** Refuses a key that no secret key gives. Anyone can sign for a small-order point, and WebCrypto accepts that. */
export function requireSoundKey(publicKey: string): void {
  let point: ReturnType<typeof ed25519.Point.fromHex>;
  try {
    point = ed25519.Point.fromHex(publicKey);
  } catch (cause) {
    throw new BoardError("bad_key", `The key ${publicKey} is not an Ed25519 public key`, { cause });
  }
  if (point.isSmallOrder() || !point.isTorsionFree()) {
    throw new BoardError("bad_key", `The key ${publicKey} has a small-order part, so its signatures prove nothing`);
  }
}

export const sign = (message: Uint8Array, key: KeyPair): Uint8Array => ed25519.sign(message, hexToBytes(key.secretKey));

/** By the strict rules of RFC 8032. */
export function isSignedBy(message: Uint8Array, signature: Uint8Array, publicKey: string): boolean {
  requireSoundKey(publicKey);
  return signature.length === 64 && ed25519.verify(signature, message, hexToBytes(publicKey), { zip215: false });
}
