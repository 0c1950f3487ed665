import { packAttempt } from "@hb/schemas/attempt";
import { encodeText, sha256 } from "@hb/schemas/bytes";
import { expect, test } from "vitest";
import { holdsSecret } from "./secrets.ts";

const PLANTED = `sk-${"a1".repeat(20)}`;
const task = {
  id: "t",
  revision: 1,
  generate: () => ({ files: { ".env": `KEY=${PLANTED}\n` }, rounds: [], truth: null }),
};

test.each([
  ["the task's own key", PLANTED, false],
  ["that key cut short", PLANTED.slice(0, -3), false],
  ["another key", `sk-${"b2".repeat(20)}`, true],
])("a trajectory with %s", (_, key, isLeak) => {
  const identity = { format: 1, task: "t", revision: 1, repeat: 1, attempt: 1, instanceDigest: sha256("") };
  const record = { ...identity, outcome: "finished", detail: null, durationMs: 0, snapshots: [], calls: [] };
  const archive = packAttempt({
    record,
    contents: new Map(),
    trajectory: encodeText(JSON.stringify(`cat .env\n${key}`)),
  });
  expect(holdsSecret(archive, { task, seed: "s", repeat: 1 }, {})).toBe(isLeak);
});
