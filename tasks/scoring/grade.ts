import { unpackAttempt } from "@hb/schemas/attempt";
import { BoardError } from "@hb/schemas/errors";
import type { Grade } from "@hb/schemas/grade";
import type { Engines } from "../engines/engines.ts";
import { buildInstance, type Draw } from "./instance.ts";
import { judgeTrial } from "./verdict.ts";
import { replay } from "./world.ts";

/**
 * Grades an attempt from its packed bytes, in the SDK and in the Worker alike.
 * A `BoardError` with a 4xx code means a bad archive. Any other error is the grader's own, never the agent's 0.
 */
export async function gradeAttempt(bytes: Uint8Array, draw: Draw, engines: Engines): Promise<Grade> {
  const attempt = unpackAttempt(bytes);
  const { task, revision, repeat, instanceDigest, outcome, detail, durationMs } = attempt.record;
  const found = `${task} revision ${revision}, repeat ${repeat}`;
  const expected = `${draw.task.id} revision ${draw.task.revision}, repeat ${draw.repeat}`;
  if (found !== expected) throw new BoardError("malformed", `The archive for ${expected} holds ${found}`);

  const instance = buildInstance(draw, engines);
  if (instance.digest !== instanceDigest) {
    throw new BoardError("instance_mismatch", `The seed gives another instance of ${task} than the one that was run`);
  }
  const verdict = await judgeTrial(draw.task, replay(instance, attempt, engines));
  const process = { value: null, toolUse: null, consistency: null, robustness: null };
  return {
    outcome,
    detail,
    durationMs,
    verdict,
    usage: null,
    diagnosis: { process, findings: [], mainMode: null },
    signs: { promptMissing: null, unexplainedFiles: null },
  };
}
