import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { homeFolder } from "../client/keys.ts";
import { RunFolder } from "../client/run-folder.ts";
import { packagePath } from "../installation.ts";
import type { Agent, Confinement } from "./setup.ts";

const PACKAGE = "hb-submit";
/** Where a copy of the package holds the tasks' code, and so their answers: as source, built, cached or committed. */
const TASK_CODE = `tasks test .git dist site/dist worker/dist worker/.wrangler node_modules/.vite
  node_modules/.vitest-cache`.split(/\s+/);
/** Runs, bundles, the default key folder, and the package as a tarball or in npm's cache. */
const TELLING_NAME = /^(hb-runs|.*\.hbz|\.hb-submit|hb-submit.*\.tgz|_cacache)$/;
/** An interpreter's folders, which are large and hold nothing of ours. */
const INTERPRETER_FOLDER = /^(bin|lib|lib64)$/;

const taskCodeIn = (root: string): string[] => TASK_CODE.map((path) => join(root, path));

const isOurPackage = (folder: string): Promise<boolean> =>
  readFile(join(folder, "package.json"), "utf8")
    .then((text) => JSON.parse(text).name === PACKAGE)
    .catch(() => false);

/** Other runs may have this one's seed, as shards and `--like` do. A local board's state holds its keys and seeds. */
const holdsSeeds = async (folder: string, names: string[]): Promise<boolean> =>
  names.includes("board-key.json") ||
  (names.includes("run.json") && Boolean(await RunFolder.find(folder).catch(() => null)));

/** Looks through these folders for runs, keys and copies of the package. It follows no link, as a mount does not. */
async function findOurs(roots: readonly string[]): Promise<string[]> {
  const found: string[] = [];
  const folders = new Set(roots);
  for (const folder of folders) {
    if (basename(folder) === "node_modules") {
      if (existsSync(join(folder, PACKAGE))) found.push(...taskCodeIn(join(folder, PACKAGE)));
      continue;
    }
    // What we cannot list, the agent cannot either.
    const children = await readdir(folder, { withFileTypes: true }).catch(() => []);
    const names = children.map(({ name }) => name);
    if (names.includes("pyvenv.cfg")) continue;
    if (await holdsSeeds(folder, names)) {
      found.push(folder);
      continue;
    }
    if (names.includes("tasks") && (await isOurPackage(folder))) found.push(...taskCodeIn(folder));
    for (const child of children) {
      if (TELLING_NAME.test(child.name)) found.push(join(folder, child.name));
      else if (child.isDirectory() && child.name !== ".git") folders.add(join(folder, child.name));
    }
  }
  return found;
}

/** The host paths that no agent may read, even under a mount. The temp folder holds the trials of all runs. */
export async function hiddenPaths({ installation }: Agent, { mounts }: Confinement): Promise<string[]> {
  const globalPackages = join(dirname(dirname(process.execPath)), "lib", "node_modules");
  const harnessFolders = installation.mounts.filter((path) => !INTERPRETER_FOLDER.test(basename(path)));
  const found = await findOurs([globalPackages, ...harnessFolders, ...mounts]);
  return [homeFolder(), tmpdir(), ...taskCodeIn(packagePath("")), ...found];
}
