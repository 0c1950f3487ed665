/** Every refusal has a stable code. The value is the HTTP status that the API gives it. */
export const ERROR_STATUS = {
  malformed: 400,
  unsafe_path: 400,
  digest_mismatch: 400,
  bad_key: 400,
  bad_signature: 401,
  /** The request was signed for another board, or too long ago. */
  wrong_audience: 401,
  stale_request: 401,
  bad_token: 401,
  bad_ticket: 403,
  key_revoked: 403,
  banned: 403,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  replayed: 409,
  name_taken: 409,
  expired: 410,
  /** Withdrawn, hidden, erased or withheld. */
  gone: 410,
  length_required: 411,
  too_large: 413,
  secret_found: 422,
  unknown_suite: 422,
  unknown_task: 422,
  quota_exceeded: 429,
  rate_limited: 429,
  /** The grader built another instance than the runner did: never the agent's fault. */
  instance_mismatch: 500,
  internal: 500,
  misconfigured: 503,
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
