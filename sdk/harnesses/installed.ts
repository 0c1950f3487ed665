import { execFile } from "node:child_process";
import { existsSync, lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { promisify } from "node:util";
import which from "which";
import { interpreterMounts, isPersonal } from "../sandbox/programs.ts";

/** A version manager's shims need its whole setup, so it is asked for the real program. */
const VERSION_MANAGER = /(pyenv|nodenv|asdf|mise)\/shims\/|(volta)\/bin\//;
const LAUNCHER_BYTES = 4096;

export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

/** The program that the user's shell would run by this name. */
export async function findProgram(name: string): Promise<string | null> {
  const found = await which(name, { nothrow: true });
  const manager = VERSION_MANAGER.exec(found ?? "")
    ?.slice(1)
    .find(Boolean);
  if (!manager) return found && resolve(found);
  return promisify(execFile)(manager, ["which", name]).then(
    ({ stdout }) => stdout.trim(),
    () => null,
  );
}

/** The programs that a script starts: its interpreter and, for a shell launcher, what it hands over to. */
async function startedBy(script: string): Promise<string[]> {
  const file = await open(script);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(LAUNCHER_BYTES)).finally(() => file.close());
  const text = buffer.toString("utf8", 0, bytesRead);
  const [, interpreter = ""] = /^#! *(?:\S*\/env +(?:-\S+ +)*)?(\S+)/.exec(text) ?? [];
  if (!/(^|\/)(ba|da|z)?sh$/.test(interpreter)) {
    // In a cell, `node` is always the SDK's own.
    const found = interpreter && interpreter !== "node" && (await findProgram(interpreter));
    return found ? [found] : [];
  }
  const handOvers = text.match(/^\W*exec\b.*/gm) ?? [];
  return handOvers
    .flatMap((line) => [...line.matchAll(/"([^"]+)"|'(\/[^']+)'|\s(\/\S+)/g)])
    .map((match) => (match.slice(1).find(Boolean) ?? "").replace("$basedir", () => dirname(script)))
    .filter((path) => isAbsolute(path) && isFile(path))
    .map((path) => resolve(path));
}

/** The installation that a file belongs to: its npm tree, its virtual environment, its interpreter's prefix, or itself. */
function installationOf(path: string): string[] {
  const [npmTree] = /^.*?\/node_modules(?=\/)/.exec(path) ?? [];
  if (npmTree) return [npmTree];
  const prefix = dirname(dirname(path));
  if (basename(dirname(path)) !== "bin") return [path];
  if (existsSync(join(prefix, "pyvenv.cfg")) && !isPersonal(prefix)) return [prefix];
  return /^(python|node|ruby|perl)[\d.]*$/.test(basename(path)) ? interpreterMounts(path) : [path];
}

/** What a sandbox must show for a program to start, wherever it was installed, and no more of the user's home. */
export async function mountsFor(program: string): Promise<string[]> {
  const files = new Set([program]);
  for (const file of files) {
    if (lstatSync(file).isSymbolicLink()) files.add(resolve(realpathSync(dirname(file)), readlinkSync(file)));
    else for (const next of await startedBy(file)) files.add(next);
  }
  return [...new Set([...files].flatMap(installationOf))];
}
