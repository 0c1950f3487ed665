import { Failure } from "../errors.ts";
import { faultOf } from "./faults.ts";
import { decoded, Refusal, readUpTo } from "./http.ts";
import { findRoute, PROTOCOLS } from "./protocols.ts";
import type { Protocol, Upstream } from "./types.ts";
import { isSuccess, networkMessage, post, readFailure, upstreamUrl, withoutKey } from "./upstream.ts";
import { fields, tryJson } from "./wire/loose.ts";
import { emptyReply } from "./wire/wire.ts";

/** A local server may have to load the model first. */
const TIMEOUT_SECONDS = 180;
/** The least that the Responses API takes. */
const MAX_TOKENS = 16;
const MAX_ANSWER_BYTES = 1024 * 1024;
const PROMPT = "Say OK.";

function tinyRequest(protocol: Protocol, { model }: Upstream, chatLimit: string): [path: string, body: object] {
  const messages = [{ role: "user", content: PROMPT }];
  switch (protocol) {
    case "chat":
      return ["/v1/chat/completions", { model, messages, [chatLimit]: MAX_TOKENS }];
    case "responses":
      return ["/v1/responses", { model, input: messages, max_output_tokens: MAX_TOKENS, store: false }];
    case "anthropic":
      return ["/v1/messages", { model, messages, max_tokens: MAX_TOKENS }];
    case "gemini":
      return [
        `/v1beta/models/${model}:generateContent`,
        { contents: [{ role: "user", parts: [{ text: PROMPT }] }], generationConfig: { maxOutputTokens: MAX_TOKENS } },
      ];
  }
}

function adviceFor(status: number, message: string, { apiKey, model }: Upstream, title: string): string {
  if (status < 400) return "It redirects: give the final address with --base-url.";
  if (status === 401 || status === 403 || /api.key/i.test(message)) {
    return apiKey ? "Check the API key and what it may use." : "No key was sent: name its variable with --api-key-env.";
  }
  const fault = faultOf({ status, message }, true);
  if (fault && !fault.lasting) return "The provider is busy or down: try again later.";
  if (fault && status !== 404) return "Check the account's credit.";
  return `Check the model's name (${model}) and the address, and that the server speaks ${title}.`;
}

async function ask(upstream: Upstream, protocol: Protocol, chatLimit: string, signal: AbortSignal): Promise<void> {
  const { title, wire } = PROTOCOLS[protocol];
  const [path, body] = tinyRequest(protocol, upstream, chatLimit);
  const route = findRoute(path);
  if (!route) throw new Failure(`"${upstream.model}" cannot be the name of a model in the ${title} protocol`);
  const url = upstreamUrl(upstream, route);
  const place = url.origin + url.pathname;
  const headers = protocol === "anthropic" ? { "anthropic-version": "2023-06-01" } : {};
  const response = await post(upstream, { protocol, url, headers, bytes: Buffer.from(JSON.stringify(body)), signal });

  if (!isSuccess(response)) {
    const status = response.statusCode ?? 502;
    const { message } = await readFailure(response, upstream);
    // OpenAI's reasoning models refuse the older name of the limit, which is the only one that some servers know.
    if (protocol === "chat" && chatLimit === "max_tokens" && message.includes("max_completion_tokens")) {
      return ask(upstream, protocol, "max_completion_tokens", signal);
    }
    // They may also spend so small a limit on thinking, which shows just as well that the model is there.
    if (/output limit was reached/.test(message)) return;
    throw new Failure(`${place} answered HTTP ${status}: ${message}\n${adviceFor(status, message, upstream, title)}`);
  }
  const reply = emptyReply();
  const answer = await readUpTo(decoded(response), MAX_ANSWER_BYTES);
  if (!answer) response.destroy();
  wire.replyReader(reply)(fields(tryJson(answer?.toString() ?? "")));
  if (reply.error) throw new Failure(`${place} answered with an error: ${withoutKey(reply.error, upstream)}`);
  if (!reply.complete) throw new Failure(`${place} answered, but not in the ${title} protocol. Check --base-url.`);
}

/** One tiny call before a run, since a harness may hide a wrong key, address or model and exit 0. */
export async function preflight(upstream: Upstream, protocol: Protocol, stop?: AbortSignal): Promise<void> {
  const timeout = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  try {
    await ask(upstream, protocol, "max_tokens", stop ? AbortSignal.any([timeout, stop]) : timeout);
  } catch (cause) {
    if (stop?.aborted) throw new Failure("Interrupted while waiting for the model's provider");
    if (cause instanceof Failure) throw cause;
    if (cause instanceof Refusal) throw new Failure(cause.message);
    const origin = URL.parse(upstream.baseUrls[protocol] ?? "")?.origin;
    const reason = timeout.aborted ? `no answer in ${TIMEOUT_SECONDS} seconds` : networkMessage(cause);
    throw new Failure(`Cannot reach ${origin}: ${reason}\nCheck the address, and that the server is running.`, {
      cause,
    });
  }
}
