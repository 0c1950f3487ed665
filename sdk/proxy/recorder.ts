import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { setTimeout } from "node:timers/promises";
import { messageOf } from "../errors.ts";
import { Conversation, type Exchange } from "./conversation.ts";
import { faultOf } from "./faults.ts";
import { parseBody, Refusal, readBody, sendError, sendJson } from "./http.ts";
import { classify } from "./kinds.ts";
import { costOfCall } from "./prices.ts";
import { findRoute, PROTOCOLS, type Route } from "./protocols.ts";
import { type Relay, relay } from "./relay.ts";
import { toRecording } from "./trajectory.ts";
import type { ProviderFault, Recorder, RecorderOptions, Recording } from "./types.ts";
import { passedHeaders, upstreamUrl } from "./upstream.ts";
import { text } from "./wire/loose.ts";
import { emptyReply } from "./wire/wire.ts";

/** Token counts and the provider's failures are outside the budget, but not without end. */
const MAX_UNBUDGETED_REQUESTS = 1_000;
/** How long a finished answer is given to send its usage, once the trial is over. */
const USAGE_GRACE_MS = 1_000;
/** A request is read this long after it was passed on, while the model works, so that no first byte waits for it. */
const READING_DELAY_MS = 25;

function carriesKey({ headers }: IncomingMessage, url: URL, key: string): boolean {
  const bearer = headers.authorization?.replace(/^bearer +/i, "");
  return [bearer, headers["x-api-key"], headers["x-goog-api-key"], url.searchParams.get("key")].includes(key);
}

class RecordingProxy implements Recorder {
  readonly key = `hb-${randomBytes(16).toString("hex")}`;
  readonly #options: RecorderOptions;
  readonly #conversation = new Conversation();
  readonly #underWay = new Map<AbortController, { relayed: Relay; done: Promise<unknown> }>();
  /** Requests that have been passed on and not yet read, oldest first. */
  readonly #unread: (() => unknown)[] = [];
  #round = 1;
  #budgeted = 0;
  #unbudgeted = 0;
  #isBudgetSpent = false;
  #isFinished = false;

  constructor(options: RecorderOptions) {
    this.#options = options;
  }

  readonly listener = (request: IncomingMessage, response: ServerResponse): void => {
    this.#serve(request, response).catch((error: unknown) => {
      const unreadable = new Refusal(400, "unreadable_request", `The request cannot be read: ${messageOf(error)}`);
      sendError(response, error instanceof Refusal ? error : unreadable);
    });
  };

  beginRound(round: number, newSession: boolean): void {
    this.#catchUp();
    this.#round = round;
    if (newSession) this.#conversation.newSession();
  }

  providerFault(): ProviderFault | null {
    this.#catchUp();
    const last = classify(this.#conversation.exchanges).findLast(({ exchange: { round, ending, reply }, purpose }) => {
      const isDecided = ending ? !ending.failure?.abandoned : reply.complete;
      return round === this.#round && purpose === "main" && isDecided;
    });
    return last ? this.#faultOf(last.exchange) : null;
  }

  async finish(): Promise<Recording> {
    this.#isFinished = true;
    const endings = [...this.#underWay].map(async ([controller, { relayed, done }]) => {
      if (relayed.reply.complete) await Promise.race([done, setTimeout(USAGE_GRACE_MS, null, { ref: false })]);
      controller.abort();
      await done;
    });
    await Promise.allSettled(endings);
    return toRecording(this.#conversation, this.#options);
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { upstream } = this.#options;
    const asked = new URL(request.url ?? "/", "http://proxy");
    if (request.headers.upgrade?.toLowerCase() === "websocket") {
      throw new Refusal(426, "http_only", "The recording proxy speaks HTTP, not WebSocket");
    }
    if (request.method === "GET" && /^(\/v1)?\/models$/.test(asked.pathname)) {
      return sendJson(response, 200, { object: "list", data: [{ id: upstream.model, object: "model" }] });
    }
    const route = request.method === "POST" && findRoute(asked.pathname);
    if (!route) {
      const message = `The recording proxy passes on model calls only, not ${request.method} ${asked.pathname}`;
      throw new Refusal(404, "not_a_model_route", message);
    }
    if (!carriesKey(request, asked, this.key)) {
      throw new Refusal(401, "wrong_proxy_key", "Send the key that the harness was given, as in $OPENAI_API_KEY");
    }
    const url = upstreamUrl(upstream, route);
    for (const [name, value] of asked.searchParams) if (name !== "key") url.searchParams.append(name, value);
    const bytes = await readBody(request);
    this.#admit(route);

    const controller = new AbortController();
    const headers = passedHeaders(request.headers, this.key);
    const { signal } = controller;
    const relayed = {
      upstream,
      protocol: route.protocol,
      url,
      headers,
      bytes,
      response,
      signal,
      reply: emptyReply(),
    };
    // A harness may hang up as soon as it has the answer, when the usage is still to come.
    response.on("close", () => response.writableEnded || relayed.reply.complete || controller.abort());
    const done = route.action === "count" ? relay(relayed) : this.#record(route, relayed);
    this.#underWay.set(controller, { relayed, done });
    await done.finally(() => this.#underWay.delete(controller));
  }

  #admit({ action }: Route): void {
    const { maxRequests, onBudgetSpent } = this.#options;
    if (this.#isFinished) throw new Refusal(410, "trial_over", "The trial is over");
    if (this.#unbudgeted >= MAX_UNBUDGETED_REQUESTS) {
      throw new Refusal(429, "too_many_requests", `${MAX_UNBUDGETED_REQUESTS} requests have failed or counted tokens`);
    }
    if (action === "count") this.#unbudgeted++;
    else if (this.#budgeted < maxRequests) this.#budgeted++;
    else {
      if (!this.#isBudgetSpent) onBudgetSpent();
      this.#isBudgetSpent = true;
      throw new Refusal(402, "budget_spent", `The trial's budget of ${maxRequests} model requests is spent`);
    }
  }

  #catchUp(): void {
    for (const read of this.#unread.splice(0)) read();
  }

  async #record({ protocol, model, action }: Route, relayed: Relay): Promise<void> {
    const { bytes, reply } = relayed;
    const started = performance.now();
    const call = { protocol, round: this.#round, startedAt: new Date(), reply, isCompaction: action === "compact" };
    const relaying = relay(relayed);
    const reading = new Promise<Exchange>((resolve) => {
      this.#unread.push(() => {
        // Whether a request is sound is for the provider to say. Its answer is counted in any case.
        const body = parseBody(bytes) ?? {};
        const request = PROTOCOLS[protocol].wire.readRequest(body);
        resolve(this.#conversation.add({ ...call, requestedModel: model ?? text(body.model) }, request));
      });
    });
    await Promise.race([relaying, setTimeout(READING_DELAY_MS, null, { ref: false })]);
    this.#catchUp();

    const exchange = await reading;
    const failure = await relaying;
    const cost = costOfCall(exchange, this.#options);
    exchange.ending = { failure, cost, durationMs: Math.round(performance.now() - started) };
    if (!reply.usage && this.#faultOf(exchange)) {
      this.#budgeted--;
      this.#unbudgeted++;
    }
    if (!failure || reply.usage) this.#options.onCost(cost);
  }

  #faultOf({ ending, requestedModel }: Exchange): ProviderFault | null {
    const failure = ending?.failure;
    return failure && !failure.abandoned ? faultOf(failure, requestedModel === this.#options.upstream.model) : null;
  }
}

/** One attempt's proxy. It alone holds the real key, keeps the request budget and writes the trajectory. */
export const createRecorder = (options: RecorderOptions): Recorder => new RecordingProxy(options);
