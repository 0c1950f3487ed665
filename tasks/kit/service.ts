import { parseJson } from "@hb/schemas/json";
import type { z } from "zod";
import type { Engines } from "../engines/engines.ts";
import { parsing, unlessMissed } from "./miss.ts";
import type { Edits, Workspace } from "./workspace.ts";

/** Where the agent finds the service's address. */
export const SERVICE_URL_FILE = ".hb/service-url";

export interface ServiceRequest {
  round: number;
  method: string;
  path: string;
  query: URLSearchParams;
  /** Names are in lower case. */
  headers: Record<string, string>;
  body: string;
}

export interface ServiceResponse {
  status: number;
  headers: Record<string, string>;
  body: string;
  /** Ends the round before the agent sees this response. The restart is the next round. */
  kill?: boolean;
  /** Changes the workspace while this response is held. It must accept whatever the agent left there. */
  edit?: (files: Workspace) => Edits;
}

export interface Exchange {
  request: ServiceRequest;
  response: ServiceResponse;
}

/** A state machine with no clock or I/O, so that the grader reaches the same state by replaying the requests. */
export interface Service<Truth, State> {
  /** Gets its own copy of the truth, which it may keep and change. */
  start(truth: Truth, engines: Engines): State;
  onRound?(state: State, round: number): void;
  /** Changes `state` in place, and answers any request without throwing. */
  handle(state: State, request: ServiceRequest): ServiceResponse;
}

export const reply = (status: number, body: unknown, headers: Record<string, string> = {}): ServiceResponse => ({
  status,
  headers: { "content-type": "application/json", ...headers },
  body: `${JSON.stringify(body)}\n`,
});

export const refuse = (status: number, error: string, headers?: Record<string, string>): ServiceResponse =>
  reply(status, { error }, headers);

/** The request's JSON body, or undefined if it is not of this shape. */
export const bodyOf = <Shape extends z.ZodType>(request: ServiceRequest, shape: Shape): z.output<Shape> | undefined =>
  unlessMissed(() => parsing("The body", "JSON", () => parseJson(shape, request.body, "The body")));

type Route<State> = (state: State, request: ServiceRequest, ...params: string[]) => ServiceResponse;

/** A `handle` from a table such as `{"GET /jobs/:id": (state, request, id) => ...}`. */
export function routes<State>(table: Record<string, Route<State>>): Service<unknown, State>["handle"] {
  const patterns = Object.entries(table).map(([pattern, route]) => ({ parts: pattern.split("/"), route }));
  return (state, request) => {
    const sent = `${request.method} ${request.path.replace(/(?<=.)\/$/, "")}`.split("/");
    for (const { parts, route } of patterns) {
      if (parts.length !== sent.length || !parts.every((part, at) => part[0] === ":" || part === sent[at])) continue;
      let params: string[];
      try {
        params = sent.filter((_, at) => parts[at]?.[0] === ":").map(decodeURIComponent);
      } catch {
        return refuse(400, "The path is not properly percent-encoded");
      }
      return route(state, request, ...params);
    }
    return refuse(404, `No route for ${request.method} ${request.path}`);
  };
}
