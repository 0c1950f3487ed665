/** The command was asked for wrongly. The message says what to type instead. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}

/** Something stopped the work, and the user can put it right. The message says how. */
export class Failure extends Error {
  override readonly name = "Failure";
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
