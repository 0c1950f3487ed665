import type { ProviderFault } from "./types.ts";

/** Why a call got no complete response. */
export interface CallFailure {
  /** Null when no response began. */
  status: number | null;
  message: string;
  /** The harness hung up, or the trial ended first. */
  abandoned?: boolean;
}

/** What the harness sent or the model wrote. Servers give these any status, or put them in a stream. */
const OWN_DOING =
  /context.{0,20}(length|window|size)|(prompt|input) is too long|(failed to parse|error parsing) (input|tool)|tool_use_failed|invalid_prompt|moderation|content.(filter|policy)/i;

/** Some providers give these as 400 or 429. */
const NO_CREDIT_OR_KEY =
  /insufficient.(quota|credit|balance|funds)|credit balance|billing.hard.limit|usage limits|api key (not valid|expired)|(incorrect|invalid).api.key/i;

/** Null when the configuration itself is to blame. A harness that asks for some other model may well be refused. */
export function faultOf({ status, message }: CallFailure, isConfiguredModel: boolean): ProviderFault | null {
  const fault = (lasting: boolean) => ({
    message: status && status >= 300 ? `HTTP ${status}: ${message}` : message,
    lasting,
  });
  if (status === null) return fault(false);
  if (status === 401 || status === 402 || NO_CREDIT_OR_KEY.test(message)) return fault(true);
  if (status !== 429 && OWN_DOING.test(message)) return null;
  if (status === 403 || status === 404) return isConfiguredModel ? fault(true) : null;
  if (status >= 300 && status < 400) return fault(true);
  return status < 300 || status === 408 || status === 429 || status >= 500 ? fault(false) : null;
}
