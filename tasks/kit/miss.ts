import { BoardError } from "@hb/schemas/errors";
import type { FailureMode } from "@hb/schemas/task";

/** The agent's work cannot earn the check that is being judged. Any other exception is the grader's own fault. */
export class Miss extends Error {
  override readonly name = "Miss";
  /** Overrides the check's own failure mode. */
  readonly mode: FailureMode | undefined;

  constructor(reason: string, mode?: FailureMode) {
    super(reason);
    this.mode = mode;
  }
}

/** Runs a parser on the agent's bytes. Whatever it refuses becomes a miss, worded alike in every runtime. */
export function parsing<Value>(path: string, format: string, parse: () => Value): Value {
  try {
    return parse();
  } catch (error) {
    if (error instanceof Miss) throw error;
    throw new Miss(error instanceof BoardError ? error.message : `${path} is not valid ${format}`, "contract");
  }
}

/** What `read` gives, or undefined where it misses. */
export function unlessMissed<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Miss) return undefined;
    throw error;
  }
}

/** The fault that `find` gives, or the reason why it missed, so that one unreadable item costs only itself. */
export function faultOrMiss(find: () => string | null): string | null {
  try {
    return find();
  } catch (error) {
    if (error instanceof Miss) return error.message;
    throw error;
  }
}
