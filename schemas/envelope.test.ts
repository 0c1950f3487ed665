import { createPublicKey, verify } from "node:crypto";
import { readFileSync } from "node:fs";
import { ED25519_TORSION_SUBGROUP, ed25519 } from "@noble/curves/ed25519.js";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { canonicalJson, decodeText, encodeText } from "./bytes.ts";
import { configurationDigest } from "./configuration.ts";
import { Envelope, openDocument, signDocument, signedBytes } from "./envelope.ts";
import { BoardError } from "./errors.ts";
import { parseJson } from "./json.ts";
import { keyPairOf, requireSoundKey, submitterIdOf } from "./keys.ts";
import { planDigest } from "./plan.ts";
import { scoresDigest } from "./receipt.ts";
import { REGISTRATION } from "./registration.ts";

const key = keyPairOf("07".repeat(32));
const NOTE = { what: "The note", payloadType: "text/note", shape: z.object({ text: z.string() }) };
const SEEDED = { seed: 1, numRuns: 60 };

test("any text comes back as it was signed", async () => {
  const property = fc.property(fc.string({ unit: "grapheme" }), (text) => {
    expect(openDocument(NOTE, signDocument(NOTE, { text }, key))).toMatchObject({
      payload: { text },
      signer: key.publicKey,
    });
  });
  await fc.assert(property, SEEDED);
});

test("any changed bit of an envelope is refused, with a code", async () => {
  const bytes = encodeText(JSON.stringify(signDocument(NOTE, { text: "Signed" }, key)));
  const property = fc.property(fc.nat(bytes.length - 1), fc.nat(7), (at, bit) => {
    const changed = bytes.with(at, bytes[at] ^ (1 << bit));
    expect(() => openDocument(NOTE, parseJson(Envelope, changed, "It"))).toThrow(BoardError);
  });
  await fc.assert(property, { ...SEEDED, numRuns: 300 });
});

test("one kind of document cannot pass for another", () => {
  const other = { ...NOTE, payloadType: "text/other" };
  const envelope = signDocument(other, { text: "" }, key);
  expect(() => openDocument(NOTE, envelope)).toThrow("has the payload type");
  expect(() => openDocument(NOTE, { ...envelope, payloadType: NOTE.payloadType })).toThrow("was changed after signing");
});

test("URL-safe base64 is read too", () => {
  const envelope = signDocument(NOTE, { text: "???>>>???" }, key);
  const payload = envelope.payload.replaceAll("+", "-").replaceAll("/", "_");
  expect(payload).not.toBe(envelope.payload);
  expect(openDocument(NOTE, { ...envelope, payload }).payload.text).toBe("???>>>???");
});

test("a key of small or mixed order, or off the curve, is refused", () => {
  const mixed = ed25519.Point.fromHex(key.publicKey).add(ed25519.Point.fromHex(ED25519_TORSION_SUBGROUP[1])).toHex();
  for (const bad of [...ED25519_TORSION_SUBGROUP, mixed, "ff".repeat(32), "02".padEnd(64, "0")]) {
    expect(() => requireSoundKey(bad)).toThrow(expect.objectContaining({ code: "bad_key" }));
  }
});

test("the manual's vectors hold, and OpenSSL accepts their signature", () => {
  const manual = readFileSync(new URL("../docs/protocol.md", import.meta.url), "utf8");
  const vectors = JSON.parse(/## Test vectors[^`]*(?:`[^`]+`[^`]+)*```json\n(.*?)```/s.exec(manual)[1]);
  const { secretKey, registration, scores } = vectors;
  const own = keyPairOf(secretKey);
  const [{ sig }] = signDocument(REGISTRATION, REGISTRATION.shape.parse(registration), own).signatures;
  const message = signedBytes(REGISTRATION.payloadType, encodeText(canonicalJson(registration)));
  expect(vectors).toMatchObject({
    publicKey: own.publicKey,
    submitterId: submitterIdOf(own.publicKey),
    signedBytesStart: decodeText(message).slice(0, 73),
    sig,
    configurationDigest: configurationDigest(registration.configuration),
    planDigest: planDigest(registration.plan),
    scoresDigest: scoresDigest(scores),
  });
  const jwk = { kty: "OKP", crv: "Ed25519", x: Buffer.from(vectors.publicKey, "hex").toString("base64url") };
  expect(verify(null, message, createPublicKey({ key: jwk, format: "jwk" }), Buffer.from(vectors.sig, "base64"))).toBe(
    true,
  );
});
