/** Writes the metered engines to tasks/engines/dist/, unless they are there already. */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import type { Engines } from "@hb/tasks/engines/engines";
import { FINGERPRINTS } from "@hb/tasks/engines/fingerprints";
import { meter } from "@hb/tasks/engines/meter";

const FOLDER = new URL("../tasks/engines/", import.meta.url);
const STOCK_BUILDS: Record<keyof Engines, string> = {
  javascript: "quickjs-wasi/quickjs.wasm",
  sqlite: "@sqlite.org/sqlite-wasm/sqlite3.wasm",
};
/** The guest's 32 MB, with room for the engine's own stack and for gaps in the heap. */
const MAX_MEMORY_BYTES = 48 * 2 ** 20;

export const fingerprintOf = (wasm: Uint8Array): string => createHash("sha256").update(wasm).digest("hex").slice(0, 8);

export const meterEngine = (name: keyof Engines): Uint8Array =>
  meter(readFileSync(createRequire(FOLDER).resolve(STOCK_BUILDS[name])), MAX_MEMORY_BYTES);

export function buildEngines(): void {
  mkdirSync(new URL("dist/", FOLDER), { recursive: true });
  for (const name of Object.keys(STOCK_BUILDS) as (keyof Engines)[]) {
    const path = fileURLToPath(new URL(`dist/${name}.wasm`, FOLDER));
    if (existsSync(path) && fingerprintOf(readFileSync(path)) === FINGERPRINTS[name]) continue;
    const wasm = meterEngine(name);
    if (fingerprintOf(wasm) !== FINGERPRINTS[name]) {
      throw new Error(
        `The ${name} engine built as ${fingerprintOf(wasm)}, not ${FINGERPRINTS[name]}. Run npm ci; or, if you meant to change the meter or the engine, update tasks/engines/fingerprints.ts`,
      );
    }
    // Another process may be reading the engine.
    writeFileSync(`${path}.${process.pid}`, wasm);
    renameSync(`${path}.${process.pid}`, path);
  }
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) buildEngines();
