import { z } from "zod";
import { canonicalJson, sha256 } from "./bytes.ts";
import { label } from "./configuration.ts";
import { LIMITS } from "./limits.ts";
import { TaskId } from "./task.ts";

/** Chosen by the client, so that registering twice makes one run. */
export const RunId = z
  .string()
  .regex(/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/, "expected a run id: a UUID in lower case");

export const SuiteName = z.string().regex(/^[a-z0-9][a-z0-9.-]{0,31}$/, "expected a suite name such as 1");

/** What a run sets out to do. */
export const Plan = z
  .strictObject({
    suite: SuiteName,
    tasks: z.array(z.strictObject({ id: TaskId, revision: z.int().positive() })).min(1),
    repeats: z.int().positive(),
    /** Replaces every task's own time budget. Such a run does not rank. */
    timeoutSeconds: z.number().positive().nullable(),
  })
  .refine(({ tasks }) => new Set(tasks.map((task) => task.id)).size === tasks.length, "expected each task once")
  .refine(
    ({ tasks, repeats }) => tasks.length * repeats <= LIMITS.runTrials,
    `expected at most ${LIMITS.runTrials} trials (tasks × repeats)`,
  );
export type Plan = z.infer<typeof Plan>;

export const planDigest = (plan: Plan): string => sha256(canonicalJson(plan));

export interface TrialRef {
  task: string;
  /** Counts from 1. */
  repeat: number;
}

export interface AttemptRef extends TrialRef {
  /** Counts from 1. */
  attempt: number;
}

export const trialName = ({ task, repeat }: TrialRef): string => `${task}/${repeat}`;

export const plannedTrials = ({ tasks, repeats }: Plan): TrialRef[] =>
  tasks.flatMap(({ id }) => Array.from({ length: repeats }, (_, index) => ({ task: id, repeat: index + 1 })));

/** Where a run, or one shard of it, was carried out. */
export const Environment = z.strictObject({
  sdkVersion: label(64),
  /** `none` when the agent was not confined. */
  sandbox: label(64),
  /** Such as `linux-x64`. */
  platform: label(64),
  /** The command line of a `command` harness. */
  command: z.string().max(16_000).nullable(),
});
export type Environment = z.infer<typeof Environment>;

export const HarnessUrl = z.url({ protocol: /^https?$/, error: "expected an http or https address" }).max(500);

/** The seed of a private run. */
export const Seed = z.string().min(1).max(1_000);

/** Milliseconds are allowed. Always UTC. */
export const Timestamp = z.iso.datetime();
