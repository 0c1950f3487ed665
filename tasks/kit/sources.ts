/** Writing the source files of code tasks, and their variants. */
import type { CodeTruth, Sources } from "./behaviour.ts";
import type { Random } from "./random.ts";
import { read, write } from "./script.ts";
import type { Instance, Script } from "./task.ts";

/** What a code task collects: the sources, wherever the agent puts its helpers. */
export const CODE_FILES = ["src/**", "**/*.{js,mjs,ts}"];

/** Source text in which a backslash stays a backslash. */
export const js = String.raw;

/** In the file at `path`, `from` becomes `to`. */
export type Patch = readonly [path: string, from: string, to: string];

/** The sources with each patch applied. A patch must match in exactly one place, so that none goes stale unnoticed. */
export function patched(sources: Sources, ...patches: readonly Patch[]): Sources {
  const result = { ...sources };
  for (const [path, from, to] of patches) {
    const pieces = result[path]?.split(from) ?? [];
    if (pieces.length !== 2) throw new Error(`${path} does not hold exactly one ${JSON.stringify(from)}`);
    result[path] = pieces.join(to);
  }
  return result;
}

/** The files of `sources` that `base` lacks or has otherwise. */
export const changedFrom = (base: Record<string, unknown>, sources: Sources): Sources =>
  Object.fromEntries(Object.entries(sources).filter(([path, text]) => base[path] !== text));

export const packageJson = (name: string, version = "1.0.0"): string =>
  `${JSON.stringify({ name, version, private: true, type: "module", scripts: { test: "node --test" } }, null, 2)}\n`;

export const TEST_IMPORTS = `import assert from "node:assert/strict";\nimport { test } from "node:test";`;

const CHARACTERS_PER_STEP = 15_000;

/** Steps that write these files, several to a step. */
export function writeSources(sources: Sources): string[] {
  const steps: string[] = [];
  for (const command of Object.entries(sources).flatMap(([path, text]) => write(path, text))) {
    const last = steps.at(-1);
    if (last && last.length + command.length < CHARACTERS_PER_STEP) steps[steps.length - 1] = `${last} && ${command}`;
    else steps.push(command);
  }
  return steps;
}

/** Makes scripts that read these files, write the task's own solution with some patches, and take further steps. */
export const solver =
  <Truth extends CodeTruth>(...reads: string[]) =>
  (patches: Patch[] | ((truth: Truth) => Patch[]) = [], ...steps: string[]) =>
  ({ truth }: Instance<Truth>): Script => {
    const sources = patched(truth.solution, ...(Array.isArray(patches) ? patches : patches(truth)));
    return [[read(...reads), ...writeSources(sources), ...steps]];
  };

/** A patch that puts other text in place of a whole file. */
export const replacing = (sources: Sources, path: string, text: string): Patch => [path, sources[path] ?? "", text];

/** One fault for each area, from those on offer. */
export const plant = <Area extends string>(random: Random, faults: Record<Area, Patch[]>): Record<Area, Patch> =>
  Object.fromEntries(Object.entries<Patch[]>(faults).map(([area, choices]) => [area, random.pick(choices)])) as Record<
    Area,
    Patch
  >;
