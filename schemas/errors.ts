/** Every refusal has a stable code. The value is the HTTP status that the API gives it. */
export const ERROR_STATUS = {
  malformed: 400,
  unsafe_path: 400,
  digest_mismatch: 400,
  bad_signature: 401,
  not_found: 404,
  too_large: 413,
  unknown_suite: 422,
  unknown_task: 422,
  /** The grader built another instance than the runner did: never the agent's fault. */
  instance_mismatch: 500,
  internal: 500,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** A refusal whose message is fit to show to a user. */
export class BoardError extends Error {
  override readonly name = "BoardError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
