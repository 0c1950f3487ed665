import { z } from "zod";
import { canonicalJson, Sha256, sha256 } from "./bytes.ts";
import type { DocumentKind } from "./envelope.ts";
import { SubmitterId } from "./keys.ts";
import { RunId, Timestamp, type TrialRef, trialName } from "./plan.ts";
import { Share } from "./verdict.ts";

/** Signed by the board: this statement earned this score. A regrade gives a new one. */
export const Receipt = z.object({
  format: z.literal(1),
  runId: RunId,
  submitter: SubmitterId,
  statementDigest: Sha256,
  /** 1 for the first grading, and one more for each regrade. */
  generation: z.int().positive(),
  score: Share,
  /** Commits the board to each trial's score: see `scoresDigest`. */
  scoresDigest: Sha256,
  gradedAt: Timestamp,
});
export type Receipt = z.infer<typeof Receipt>;

export const RECEIPT: DocumentKind<Receipt> = {
  what: "The receipt",
  payloadType: "application/vnd.harness-board.receipt+json",
  shape: Receipt,
};

/** The SHA-256 of the RFC 8785 form of `{"<task>/<repeat>": score}` over the submitted trials. */
export const scoresDigest = (trials: readonly (TrialRef & { score: number })[]): string =>
  sha256(canonicalJson(Object.fromEntries(trials.map((trial) => [trialName(trial), trial.score]))));
