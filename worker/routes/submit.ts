import { ActResult } from "@hb/schemas/api/board";
import { Accepted, Registered } from "@hb/schemas/api/runs";
import { Sha256 } from "@hb/schemas/bytes";
import { Envelope } from "@hb/schemas/envelope";
import { parseJson } from "@hb/schemas/json";
import { LIMITS } from "@hb/schemas/limits";
import { RunId } from "@hb/schemas/plan";
import { perform } from "../acts/perform.ts";
import { register } from "../intake/register.ts";
import { acceptStatement } from "../intake/statement.ts";
import { acceptAttempt } from "../intake/upload.ts";
import { type App, route } from "./route.ts";

const envelopeOf = async (request: Request) => parseJson(Envelope, await request.bytes(), "The envelope");

export function addSubmitRoutes(app: App): void {
  const request = { envelopeBytes: LIMITS.requestBytes };

  route(
    app,
    { method: "post", path: "/runs", summary: "Register a run, and get its ticket", body: request, answer: Registered },
    async ({ board, context }) => register(board, await envelopeOf(context.req.raw), context.var.address),
  );

  route(
    app,
    {
      method: "put",
      path: "/runs/{id}/statement",
      summary: "Send a run's signed statement, and learn which attempts the board lacks",
      params: { id: RunId },
      body: { envelopeBytes: LIMITS.envelopeBytes },
      answer: Accepted,
    },
    async ({ board, params, context }) =>
      acceptStatement(board, params.id, await context.req.raw.bytes(), context.var.address),
  );

  route(
    app,
    {
      method: "put",
      path: "/runs/{id}/attempts/{sha256}",
      summary: "Upload an attempt that the statement names. The last one starts the grading",
      params: { id: RunId, sha256: Sha256 },
      body: "zip",
      answer: null,
    },
    async ({ board, params, context }) => {
      await acceptAttempt(board, params.id, params.sha256, context.req.raw);
      return new Response(null, { status: 204 });
    },
  );

  route(
    app,
    {
      method: "post",
      path: "/acts",
      summary: "Act as a submitter or as the operator",
      body: request,
      answer: ActResult,
    },
    async ({ board, context }) => perform(board, await envelopeOf(context.req.raw), context.var.address),
  );
}
