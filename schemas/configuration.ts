import { z } from "zod";
import { canonicalJson, sha256 } from "./bytes.ts";

/** One line that shows as it reads: no control, direction or other invisible characters. */
export const label = (maxLength: number) =>
  z
    .string()
    .min(1)
    .max(maxLength)
    .regex(/^[^\p{C}\p{Zl}\p{Zp}]*$/u, "expected one line with no control or invisible characters");

const MAX_SETTINGS = 64;

export const Settings = z
  .record(label(128), z.union([z.string().max(2_000), z.number(), z.boolean()]))
  .refine((settings) => Object.keys(settings).length <= MAX_SETTINGS, `expected at most ${MAX_SETTINGS} settings`);
export type Settings = z.infer<typeof Settings>;

/** What a row of the board measures. Addresses, paths, command lines, sandbox and budgets belong to the run. */
export const Configuration = z.strictObject({
  harness: z.strictObject({ name: label(64), version: label(64).nullable(), settings: Settings }),
  model: z.strictObject({ provider: label(64), name: label(200), settings: Settings }),
});
export type Configuration = z.infer<typeof Configuration>;

export const configurationDigest = (configuration: Configuration): string => sha256(canonicalJson(configuration));

/** Scripted models calibrate the board. They are never ranked, nor analysed together with real models. */
export const isCalibration = ({ model }: Configuration): boolean => model.provider === "scripted";
