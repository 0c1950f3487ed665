import { z } from "zod";
import { Sha256 } from "./bytes.ts";
import { Configuration } from "./configuration.ts";
import type { DocumentKind } from "./envelope.ts";
import { PublicKey, SubmitterId } from "./keys.ts";
import { Plan, RunId, Timestamp } from "./plan.ts";
import { SubmitterName } from "./submitter.ts";

export const TICKET_DAYS = 14;

/** A signed request is refused when its time differs from the board's by more than this. */
export const REQUEST_WINDOW_SECONDS = 300;

/** Ties a signed request to one board and one moment. */
export const requestFields = {
  format: z.literal(1),
  /** The board's public key. */
  audience: PublicKey,
  issuedAt: Timestamp,
};

/** Signed by the submitter before a run starts. */
export const Registration = z.strictObject({
  ...requestFields,
  runId: RunId,
  configuration: Configuration,
  plan: Plan,
  submitterName: SubmitterName.nullable(),
});
export type Registration = z.infer<typeof Registration>;

export const REGISTRATION: DocumentKind<Registration> = {
  what: "The registration",
  payloadType: "application/vnd.harness-board.registration+json",
  shape: Registration,
};

/** Signed by the board. Its seed did not exist before the configuration and plan were fixed. */
export const Ticket = z.object({
  format: z.literal(1),
  runId: RunId,
  submitter: SubmitterId,
  /** The key that registered. Any of the submitter's keys may sign the statement. */
  key: PublicKey,
  configurationDigest: Sha256,
  planDigest: Sha256,
  seed: z.string().regex(/^[0-9a-f]{32}$/),
  issuedAt: Timestamp,
  expiresAt: Timestamp,
});
export type Ticket = z.infer<typeof Ticket>;

export const TICKET: DocumentKind<Ticket> = {
  what: "The ticket",
  payloadType: "application/vnd.harness-board.ticket+json",
  shape: Ticket,
};
