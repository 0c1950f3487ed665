import { readdir, readFile, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { canonicalJson } from "@hb/schemas/bytes";
import { Configuration } from "@hb/schemas/configuration";
import { Envelope, openDocument } from "@hb/schemas/envelope";
import { Grade } from "@hb/schemas/grade";
import { parseJson, parseShape } from "@hb/schemas/json";
import { type AttemptRef, Environment, HarnessUrl, Plan, RunId, Seed } from "@hb/schemas/plan";
import { TICKET } from "@hb/schemas/registration";
import { attemptPath } from "@hb/schemas/statement";
import { SubmitterName } from "@hb/schemas/submitter";
import { z } from "zod";
import { Failure } from "../errors.ts";
import { jsonText, unlessMissing, writeAtomically } from "./files.ts";

const MANIFEST = "run.json";
const ARCHIVE_NAME = /^([1-9]\d*)-([1-9]\d*)\.zip$/;

/** The content of `run.json`. */
export const RunManifest = z.object({
  format: z.literal(1),
  runId: RunId,
  configuration: Configuration,
  plan: Plan,
  origin: z.union([z.strictObject({ ticket: Envelope, server: z.string() }), z.strictObject({ seed: Seed })]),
  submitterName: SubmitterName.nullable(),
  harnessUrl: HarnessUrl.nullable(),
  /** Empty until a trial runs. A resumed run adds to it, so that no earlier environment is hidden. */
  environments: z.array(Environment),
});
export type RunManifest = z.infer<typeof RunManifest>;

export interface SavedAttempt extends AttemptRef {
  /** The archive. */
  path: string;
}

const gradePath = (archive: string): string => archive.replace(/\.zip$/, ".json");

/** A run on disk: `run.json`, and `trials/<task>/<repeat>-<attempt>.zip` with its grade beside it as `.json`. */
export class RunFolder {
  readonly path: string;
  readonly manifest: RunManifest;

  private constructor(path: string, manifest: RunManifest) {
    this.path = resolve(path);
    this.manifest = manifest;
  }

  static async create(path: string, manifest: RunManifest): Promise<RunFolder> {
    if (await RunFolder.find(path)) throw new Failure(`${path} already holds a run`);
    const folder = new RunFolder(path, parseShape(RunManifest, manifest, "The run"));
    await folder.#saveManifest();
    return folder;
  }

  /** Null when the folder holds no run. */
  static async find(path: string): Promise<RunFolder | null> {
    const file = join(path, MANIFEST);
    const bytes = await unlessMissing(readFile(file));
    return bytes && new RunFolder(path, parseJson(RunManifest, bytes, file));
  }

  static async open(path: string): Promise<RunFolder> {
    const folder = await RunFolder.find(path);
    if (!folder) throw new Failure(`${path} is not a run folder: it has no ${MANIFEST}`);
    return folder;
  }

  /** The run's seed, from which every instance follows. */
  seed(): string {
    const { origin } = this.manifest;
    return "seed" in origin ? origin.seed : openDocument(TICKET, origin.ticket).payload.seed;
  }

  async addEnvironment(environment: Environment): Promise<void> {
    const added = parseShape(Environment, environment, "The run's environment");
    if (this.manifest.environments.some((known) => canonicalJson(known) === canonicalJson(added))) return;
    this.manifest.environments.push(added);
    await this.#saveManifest();
  }

  /** The archive is written last, and an attempt exists once it does. `grade` is null when the grader failed. */
  async saveAttempt(ref: AttemptRef, archive: Uint8Array, grade: Grade | null): Promise<SavedAttempt> {
    const path = join(this.path, attemptPath(ref));
    if (grade) await writeAtomically(gradePath(path), jsonText(grade));
    else await rm(gradePath(path), { force: true });
    await writeAtomically(path, archive);
    return { task: ref.task, repeat: ref.repeat, attempt: ref.attempt, path };
  }

  /** In the order of the plan's tasks, then by repeat and attempt. */
  async listAttempts(): Promise<SavedAttempt[]> {
    const lists = this.manifest.plan.tasks.map(async ({ id: task }) => {
      const folder = join(this.path, "trials", task);
      const names = (await unlessMissing(readdir(folder))) ?? [];
      return names
        .flatMap((name) => {
          const match = ARCHIVE_NAME.exec(name);
          return match ? [{ task, repeat: Number(match[1]), attempt: Number(match[2]), path: join(folder, name) }] : [];
        })
        .sort((a, b) => a.repeat - b.repeat || a.attempt - b.attempt);
    });
    return (await Promise.all(lists)).flat();
  }

  #saveManifest(): Promise<void> {
    return writeAtomically(join(this.path, MANIFEST), jsonText(this.manifest));
  }
}

/** Null when the grader failed on this attempt. */
export async function readGrade({ path }: SavedAttempt): Promise<Grade | null> {
  const bytes = await unlessMissing(readFile(gradePath(path)));
  return bytes && parseJson(Grade, bytes, gradePath(path));
}
