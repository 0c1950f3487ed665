import { z } from "zod";
import { label } from "./configuration.ts";
import type { DocumentKind } from "./envelope.ts";
import { PublicKey, SubmitterId } from "./keys.ts";
import { RunId, SuiteName } from "./plan.ts";
import { requestFields } from "./registration.ts";
import { SubmitterName } from "./submitter.ts";
import { TaskId } from "./task.ts";

/** Shown in public. */
const reason = label(500);
const dollars = z.number().nonnegative().max(100_000);

/** US dollars for a million tokens of each kind. */
export const ModelPrice = z.strictObject({ input: dollars, cacheRead: dollars, cacheWrite: dollars, output: dollars });
export type ModelPrice = z.infer<typeof ModelPrice>;

const act = <Type extends string, Fields extends z.ZodRawShape>(type: Type, fields: Fields) =>
  z.strictObject({ type: z.literal(type), ...fields });

/** What a submitter can do to its own keys and runs. */
export const OwnerAct = z.discriminatedUnion("type", [
  act("set_name", { name: SubmitterName }),
  /** Only the operator reads the note. */
  act("apply", { note: label(1_000) }),
  act("link_github", { token: z.string().max(8_000) }),
  /** `proof` is the new key's base64 signature of `keyProofText`. With `replace`, the signing key is revoked. */
  act("add_key", { key: PublicKey, proof: z.base64().max(100), replace: z.boolean() }),
  act("revoke_key", { key: PublicKey }),
  act("withdraw", { runId: RunId, reason }),
]);
export type OwnerAct = z.infer<typeof OwnerAct>;

export const OperatorAct = z.discriminatedUnion("type", [
  act("list_applicants", { after: SubmitterId.optional() }),
  act("approve", { submitter: SubmitterId, undo: z.boolean() }),
  act("ban", { submitter: SubmitterId, reason, undo: z.boolean() }),
  act("hide", { runId: RunId, reason, undo: z.boolean() }),
  act("erase", { runId: RunId, task: TaskId, repeat: z.int().positive(), reason }),
  act("regrade", { suite: SuiteName, task: TaskId.optional(), runId: RunId.optional(), reason }),
  /** What is left out stays as it is. An alias is a model's name, or `provider/name`. */
  act("set_model", {
    model: label(200),
    aliases: z.array(label(265)).max(40).optional(),
    price: ModelPrice.nullable().optional(),
  }),
]);
export type OperatorAct = z.infer<typeof OperatorAct>;

export const Act = z.discriminatedUnion("type", [...OwnerAct.options, ...OperatorAct.options]);
export type Act = z.infer<typeof Act>;

/** The board takes each nonce once. */
export const ActRequest = z.strictObject({ ...requestFields, nonce: z.string().regex(/^[\w-]{16,64}$/), act: Act });
export type ActRequest = z.infer<typeof ActRequest>;

export const ACT_REQUEST: DocumentKind<ActRequest> = {
  what: "The request",
  payloadType: "application/vnd.harness-board.act+json",
  shape: ActRequest,
};

/** Signed by a new key, so that nobody can claim a key that they do not hold. */
export const keyProofText = (boardKey: string, signingKey: string): string =>
  `harness-board add_key ${boardKey} ${signingKey}`;

/** The audience of an OIDC token. It names both keys, so a token that leaks links no other key to no other board. */
export const tokenAudience = (boardKey: string, signingKey: string): string =>
  `harness-board:${boardKey}:${signingKey}`;
