import * as fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { z } from "zod";
import { packAttempt, unpackAttempt } from "./attempt.ts";
import { encodeText, sha256 } from "./bytes.ts";
import { BoardError } from "./errors.ts";
import { measureJson, parseJson } from "./json.ts";
import { LIMITS } from "./limits.ts";

const SEEDED = { seed: 1, numRuns: 200 };

function attemptWith(files) {
  const changes = Object.entries(files).map(([path, bytes]) => ({
    kind: "file",
    path,
    executable: false,
    size: bytes.length,
    sha256: sha256(bytes),
  }));
  const identity = { format: 1, task: "example", revision: 1, repeat: 1, attempt: 1, instanceDigest: sha256("") };
  const snapshots = [{ round: 1, call: null, changes, truncated: false }];
  return {
    record: { ...identity, outcome: "finished", detail: null, durationMs: 1, snapshots, calls: [] },
    contents: new Map(Object.values(files).map((bytes) => [sha256(bytes), bytes])),
    trajectory: null,
  };
}

function refusalOf(work) {
  try {
    work();
    return "accepted";
  } catch (error) {
    if (!(error instanceof BoardError)) throw error;
    return error.code;
  }
}

const hello = encodeText("hello");
const sample = attemptWith({ "a.txt": hello });
const parts = { "attempt.json": encodeText(JSON.stringify(sample.record)), [`files/${sha256(hello)}`]: hello };

test("any files come back as they were packed, archives among them", async () => {
  const content = fc.oneof(fc.uint8Array({ maxLength: 9000, size: "max" }), fc.constant(packAttempt(sample)));
  await fc.assert(
    fc.property(fc.dictionary(fc.stringMatching(/^[a-zé ]{1,8}(\/[a-z]{1,8})?$/), content, { maxKeys: 4 }), (files) => {
      const attempt = attemptWith(files);
      expect(unpackAttempt(packAttempt(attempt))).toEqual(attempt);
    }),
    { ...SEEDED, numRuns: 30 },
  );
});

test("a damaged archive opens or is refused with a code, and never crashes the reader", async () => {
  const archive = packAttempt(sample);
  const outcomes = new Set();
  await fc.assert(
    fc.property(fc.nat(archive.length - 1), fc.nat(255), fc.boolean(), (at, byte, isCut) => {
      outcomes.add(refusalOf(() => unpackAttempt(isCut ? archive.subarray(0, at) : archive.with(at, byte))));
    }),
    SEEDED,
  );
  expect(outcomes).toContain("malformed");
});

test.each([
  ["nothing wrong", {}, "accepted"],
  ["a .. path", { "../x": hello }, "unsafe_path"],
  ["an absolute path", { "/etc/x": hello }, "unsafe_path"],
  ["a file that the record does not name", { "extra.txt": hello }, "malformed"],
  ["other content under a digest", { [`files/${sha256(hello)}`]: encodeText("jello") }, "digest_mismatch"],
  [
    "a .. path in the record",
    { "attempt.json": encodeText(JSON.stringify(attemptWith({ "a/../../b": hello }).record)) },
    "malformed",
  ],
  ["too much unpacked", { "trajectory.json": new Uint8Array(LIMITS.attemptUnpackedBytes) }, "too_large"],
  [
    "too many files",
    Object.fromEntries(Array.from({ length: LIMITS.attemptFiles + 1 }, (_, at) => [`f${at}`, hello])),
    "too_large",
  ],
])("an archive with %s", (_, changed, code) => {
  expect(refusalOf(() => unpackAttempt(zipSync({ ...parts, ...changed })))).toBe(code);
});

test("JSON is refused just past its limits, and brackets in strings do not count", async () => {
  const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
  const parse = (text) => refusalOf(() => parseJson(z.unknown(), text, "It"));
  expect([nested(LIMITS.jsonDepth), nested(LIMITS.jsonDepth + 1)].map(parse)).toEqual(["accepted", "too_large"]);
  expect([-1, 0].map((extra) => parse(JSON.stringify(Array(LIMITS.jsonValues + extra).fill(0))))).toEqual([
    "accepted",
    "too_large",
  ]);
  await fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'[]{},"\\a') }), (text) => {
      expect(measureJson(JSON.stringify([text]))).toEqual({ values: 2, depth: 1 });
    }),
    SEEDED,
  );
});
