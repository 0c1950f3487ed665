import { sha256 as hash } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import canonicalize from "canonicalize";
import { z } from "zod";

export const Sha256 = z.string().regex(/^[0-9a-f]{64}$/, "expected a SHA-256 digest in lower-case hex");

export const encodeText = (text: string): Uint8Array => new TextEncoder().encode(text);
export const decodeText = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

export const sha256 = (content: Uint8Array | string): string =>
  bytesToHex(hash(typeof content === "string" ? encodeText(content) : content));

/** The RFC 8785 form of a JSON object or array. */
export const canonicalJson = (value: object): string => canonicalize(value) as string;
