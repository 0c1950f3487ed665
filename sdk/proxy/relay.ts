import type { IncomingMessage, ServerResponse } from "node:http";
import { describeSize } from "@hb/schemas/limits";
import { createParser } from "eventsource-parser";
import type { CallFailure } from "./faults.ts";
import { decoded, parseBody, Refusal, sendError } from "./http.ts";
import { PROTOCOLS } from "./protocols.ts";
import type { Upstream } from "./types.ts";
import { isSuccess, networkMessage, type Post, passedHeaders, post, readFailure, withoutKey } from "./upstream.ts";
import { isUsageChunk } from "./wire/chat.ts";
import { fields, list, tryJson } from "./wire/loose.ts";
import type { Reply } from "./wire/wire.ts";

const MAX_RESPONSE_BYTES = 256 * 1024 * 1024;

export interface Relay extends Post {
  upstream: Upstream;
  response: ServerResponse;
  /** Filled in as the response goes by. */
  reply: Reply;
}

/** A Chat stream has no usage unless the request asks. Null when the request can go as it is. */
function askingForUsage({ protocol, bytes }: Relay): Buffer | null {
  // Most requests are settled without parsing: inside a JSON string, these quotes would be escaped.
  if (protocol !== "chat" || bytes.includes('"include_usage":true') || !bytes.includes('"stream"')) return null;
  const body = parseBody(bytes) ?? {};
  const options = fields(body.stream_options);
  if (body.stream !== true || options.include_usage === true) return null;
  if ("stream_options" in body) {
    return Buffer.from(JSON.stringify({ ...body, stream_options: { ...options, include_usage: true } }));
  }
  return Buffer.concat([
    bytes.subarray(0, bytes.lastIndexOf("}")),
    Buffer.from(',"stream_options":{"include_usage":true}}'),
  ]);
}

/** Reads a body in pieces, as events if it is a stream. With `forward`, events go there, but for the usage chunk. */
function bodyReader({ protocol, reply }: Relay, isStream: boolean, forward?: (text: string) => void) {
  const read = PROTOCOLS[protocol].wire.replyReader(reply);
  const decoder = new TextDecoder();
  const parser = createParser({
    onComment: (comment) => forward?.(`: ${comment}\n\n`),
    onEvent({ event, data }) {
      const value = fields(tryJson(data));
      const name = event ? `event: ${event}\n` : "";
      if (!isUsageChunk(value)) forward?.(`${name}data: ${data.replaceAll("\n", "\ndata: ")}\n\n`);
      if (data === "[DONE]" && protocol === "chat") reply.complete = true;
      else read(value);
    },
  });
  let whole = "";
  return {
    feed(chunk: Buffer): void {
      const text = decoder.decode(chunk, { stream: true });
      if (isStream) parser.feed(text);
      else whole += text;
    },
    end(): void {
      // The parser holds back a last event that has no blank line after it.
      if (isStream) parser.feed("\n\n");
      // Without `alt=sse`, Gemini streams one JSON array.
      else for (const event of list([tryJson(whole)].flat())) read(event);
    },
  };
}

/** Each piece goes on to the harness before it is read. */
function passBody(relay: Relay, incoming: IncomingMessage, hidesUsage: boolean): Promise<void> {
  const { response, upstream } = relay;
  const source = decoded(incoming);
  const isStream = incoming.headers["content-type"]?.includes("text/event-stream") ?? false;
  const isFiltered = isStream && hidesUsage;
  const forward = (piece: Buffer | string): void => {
    if (!response.destroyed && !response.write(piece)) source.pause();
  };
  const reader = bodyReader(relay, isStream, isFiltered ? forward : undefined);
  response.on("drain", () => source.resume()).on("close", () => source.resume());
  response.writeHead(incoming.statusCode ?? 200, passedHeaders(incoming.headers, upstream.apiKey));
  // A model can think for minutes between its headers and its first token.
  if (source.readableLength === 0) response.flushHeaders();

  let size = 0;
  return new Promise<void>((resolve, reject) => {
    source.on("end", resolve).on("error", reject);
    source.on("data", (chunk: Buffer) => {
      size += chunk.length;
      try {
        if (size > MAX_RESPONSE_BYTES) throw new Error(`it is over ${describeSize(MAX_RESPONSE_BYTES)}`);
        if (!isFiltered) forward(chunk);
        reader.feed(chunk);
      } catch (error) {
        source.destroy(error as Error);
      }
    });
  }).then(() => {
    reader.end();
    response.end();
  });
}

async function exchange(relay: Relay, amended: Buffer | null): Promise<CallFailure | null> {
  const { upstream, response, reply, signal } = relay;
  let status: number | null = null;
  try {
    const incoming = await post(upstream, { ...relay, bytes: amended ?? relay.bytes });
    status = incoming.statusCode ?? 502;
    if (!isSuccess(incoming)) {
      const { body, message } = await readFailure(incoming, upstream);
      if (amended && status < 500 && /stream_options|include_usage/.test(body)) return await exchange(relay, null);
      response.writeHead(status, passedHeaders(incoming.headers, upstream.apiKey)).end(body);
      return { status, message };
    }
    await passBody(relay, incoming, amended !== null);
  } catch (error) {
    const what = status === null ? `Cannot reach ${upstream.provider}` : "The response was cut short";
    const message = withoutKey(`${what}: ${networkMessage(error)}`, upstream);
    // The harness sees what it would have seen without the proxy: the pieces so far, then a broken connection.
    if (response.headersSent) response.socket?.destroySoon();
    else sendError(response, new Refusal(502, "upstream_unreachable", message));
    if (!reply.complete && reply.error === undefined) {
      return signal.aborted
        ? { status, message: "Abandoned before the response ended", abandoned: true }
        : { status, message };
    }
  }
  if (reply.error !== undefined) return { status, message: withoutKey(reply.error, upstream) };
  return reply.complete ? null : { status, message: "The response ended before the model's answer did" };
}

/** Passes one request on and its response back. Resolves with why there was no complete answer, if there was none. */
export const relay = (request: Relay): Promise<CallFailure | null> => exchange(request, askingForUsage(request));
