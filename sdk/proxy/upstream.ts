import http, { type IncomingHttpHeaders, type IncomingMessage, type OutgoingHttpHeaders } from "node:http";
import https from "node:https";
import { decoded, Refusal, readUpTo } from "./http.ts";
import { PROTOCOLS, type Route } from "./protocols.ts";
import { isSecret, REDACTED } from "./redact.ts";
import type { Protocol, Upstream } from "./types.ts";
import { errorText, fields, tryJson } from "./wire/loose.ts";

const MAX_ERROR_BYTES = 1024 * 1024;
const MAX_MESSAGE_LENGTH = 1_000;

/** Headers about one connection or one encoding, and those that name or choose the user's account. */
const PRIVATE_HEADER =
  /^(host|connection|keep-alive|upgrade|http2-settings|te|trailer|expect|transfer-encoding|proxy-.*|content-(length|encoding)|accept-encoding|authorization|(.*-)?api-key|(set-)?cookie|openai-(organization|project)|anthropic-organization-id|x-goog-user-project|x-(http-)?method(-override)?)$/;

export const passedHeaders = (headers: IncomingHttpHeaders, secret: string | null): OutgoingHttpHeaders =>
  Object.fromEntries(
    Object.entries(headers).filter(
      ([name, value]) => !PRIVATE_HEADER.test(name) && !(isSecret(secret) && value?.includes(secret)),
    ),
  );

function credentials({ apiKey, provider }: Upstream, protocol: Protocol): OutgoingHttpHeaders {
  if (!apiKey) return {};
  if (protocol === "gemini") return { "x-goog-api-key": apiKey };
  const bearer = { authorization: `Bearer ${apiKey}` };
  if (protocol !== "anthropic") return bearer;
  // Others who speak Anthropic's protocol are split over which header they read.
  return { "x-api-key": apiKey, ...(provider !== "anthropic" && bearer) };
}

export function upstreamUrl({ baseUrls, provider }: Upstream, { protocol, path }: Route): URL {
  const base = baseUrls[protocol];
  if (!base) {
    const spoken = Object.entries(PROTOCOLS).flatMap(([name, { title }]) => (name in baseUrls ? title : []));
    const message = `The harness speaks ${PROTOCOLS[protocol].title}, but ${provider} speaks only ${spoken.join(", ")}. The proxy does not translate: choose another provider, or give a gateway's address with --base-url.`;
    throw new Refusal(400, "protocol_not_spoken", message);
  }
  const url = new URL(base);
  url.pathname = url.pathname.replace(/\/$/, "") + path;
  return url;
}

export interface Post {
  protocol: Protocol;
  url: URL;
  headers: OutgoingHttpHeaders;
  bytes: Buffer;
  signal: AbortSignal;
}

/** Resolves when the response begins. Redirects are not followed, so the key goes to one host only. */
export function post(upstream: Upstream, request: Post): Promise<IncomingMessage> {
  const { protocol, url, bytes, signal } = request;
  const headers = {
    "content-type": "application/json",
    ...request.headers,
    ...credentials(upstream, protocol),
    "accept-encoding": "identity",
    "content-length": bytes.length,
  };
  return new Promise((resolve, reject) => {
    let hasBegun = false;
    // Node's own agents keep connections alive.
    const outgoing = (url.protocol === "https:" ? https : http).request(url, { method: "POST", headers, signal });
    outgoing.on("response", (response) => {
      hasBegun = true;
      resolve(response);
    });
    outgoing.on("error", (error: NodeJS.ErrnoException) => {
      const wasStale = !hasBegun && outgoing.reusedSocket && error.code === "ECONNRESET";
      if (wasStale) resolve(post(upstream, request));
      else reject(error);
    });
    outgoing.end(bytes);
  });
}

export const withoutKey = (text: string, { apiKey }: Upstream): string =>
  isSecret(apiKey) ? text.replaceAll(apiKey, REDACTED) : text;

export const isSuccess = ({ statusCode = 0 }: IncomingMessage): boolean => statusCode >= 200 && statusCode < 300;

/** An error response. Providers quote a key that they refuse, so it is taken out. */
export async function readFailure(
  response: IncomingMessage,
  upstream: Upstream,
): Promise<{ body: string; message: string }> {
  const bytes = await readUpTo(decoded(response), MAX_ERROR_BYTES);
  if (!bytes) response.destroy();
  const body = withoutKey(bytes?.toString() ?? "", upstream);
  const json = tryJson(body);
  const whole = Array.isArray(json) ? json[0] : json;
  const message = errorText(fields(whole).error ?? whole ?? body) || (response.statusMessage ?? "");
  return { body, message: message.slice(0, MAX_MESSAGE_LENGTH).trim() };
}

/** When every address of a host refuses, Node's error has a code and no message. */
export const networkMessage = (error: unknown): string => String(fields(error).message || fields(error).code || error);
