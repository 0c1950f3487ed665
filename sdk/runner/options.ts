import { Settings } from "@hb/schemas/configuration";
import { Price } from "@hb/schemas/figures";
import { z } from "zod";
import type { Harness } from "../harnesses/harness.ts";
import type { RunEvent } from "./events.ts";

/** How a run is carried out on this machine. A run folder remembers these, so that resuming needs only the folder. */
export const LocalOptions = z
  .object({
    /** A harness's name, `command` or `acp`. */
    harness: z.string(),
    /** `provider/name`. With `baseUrl`, any name. */
    model: z.string(),
    baseUrl: z.string(),
    /** The name of the variable that holds the API key. The key itself is never stored. */
    apiKeyEnv: z.string(),
    settings: Settings,
    command: z.string(),
    harnessName: z.string(),
    harnessVersion: z.string(),
    harnessUrl: z.string(),
    /** A module that defines harnesses. */
    config: z.string(),
    sandbox: z.string(),
    /** Paths that the agent may read. */
    mounts: z.array(z.string()),
    /** Names of variables that the agent gets. */
    env: z.array(z.string()),
    jobs: z.int().positive(),
    /** In US dollars. The run pauses when it has spent this much. */
    maxCost: z.number().positive(),
    price: Price,
    /** Runs part `index` of `count`, counting from 1. */
    shard: z
      .object({ index: z.int().positive(), count: z.int().positive() })
      .refine(({ index, count }) => index <= count, "expected an index from 1 to the count"),
  })
  .partial();
export type LocalOptions = z.infer<typeof LocalOptions>;

export interface RunOptions extends Omit<LocalOptions, "harness"> {
  harness?: string | Harness;
  /** Ids, categories or `smoke`. The whole suite by default. */
  tasks?: readonly string[];
  repeats?: number;
  /** Replaces every task's time budget. */
  timeoutSeconds?: number;
  /** The board to register with. Without one, the run is private. */
  server?: string;
  private?: boolean;
  /** Makes the run private. */
  seed?: string;
  /** A run folder whose tasks, repeats and seed this run takes, privately. */
  like?: string;
  /** The submitter's name on the board. */
  name?: string;
  /** The run folder. One that holds a run is resumed. */
  out?: string;
  /** Pauses the run. */
  signal?: AbortSignal;
  onEvent?(event: RunEvent): void;
}
