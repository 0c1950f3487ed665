import { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { keepEnds } from "./run.ts";

async function kept(chunks, maxBytes) {
  const stream = Readable.from(chunks.map((chunk) => Buffer.from(chunk)));
  const text = keepEnds(stream, maxBytes);
  await finished(stream);
  return text();
}

test("keeps the same two ends however the output is cut into chunks", () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.string()), async (chunks) => {
      const all = chunks.join("");
      const ends = `${all.slice(0, 10)}\n[${all.length - 20} bytes left out]\n${all.slice(-10)}`;
      expect(await kept(chunks, 20)).toBe(all.length <= 20 ? all : ends);
    }),
    { seed: 1 },
  ));

test("joins a character that is split across chunks or across the two halves", async () => {
  expect(await kept([[0x61, 0xc3], [0xa9]], 4)).toBe("aé");
});
