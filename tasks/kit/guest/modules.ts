import { show } from "../judge.ts";
import { Miss } from "../miss.ts";
import type { Workspace } from "../workspace.ts";
import { NODE_ASSERT, NODE_ASSERT_STRICT } from "./node-assert.ts";
import { NODE_TEST } from "./node-test.ts";

/** The driver sits at the workspace's root, under a name that no file can have. */
export const DRIVER_NAME = "/driver";

const BUILT_IN = new Map([
  ["node:test", NODE_TEST],
  ["node:assert", NODE_ASSERT],
  ["node:assert/strict", NODE_ASSERT_STRICT],
]);
const MAX_TYPESCRIPT_READS = 5_000_000;

/** The workspace path that a relative specifier names. As in Node, no ending or index file is guessed. */
function resolveRelative(importer: string, specifier: string): string {
  const parts = importer === DRIVER_NAME ? [] : importer.split("/").slice(0, -1);
  for (const part of specifier.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

function resolve(importer: string, specifier: string): string {
  if (/^\.\.?\//.test(specifier)) return resolveRelative(importer, specifier);
  const name = specifier.startsWith("assert") ? `node:${specifier}` : specifier;
  if (BUILT_IN.has(name) || name === DRIVER_NAME) return name;
  throw new Miss(`${importer} imports ${show(specifier)}, which the engine does not offer`, "contract");
}

/** How the engine finds modules. Both methods throw a `Miss` for what is not on offer. */
export async function moduleSources(files: Workspace, driver: string) {
  const stripTypes = files.paths().some(isTypeScript) ? await typeStripper() : undefined;
  const imports = new Map<string, Set<string>>();
  return {
    imports,
    normalize(importer: string, specifier: string): string {
      const name = resolve(importer, specifier);
      imports.set(importer, (imports.get(importer) ?? new Set<string>()).add(name));
      return name;
    },
    load(name: string): string {
      if (name === DRIVER_NAME) return driver;
      const source = BUILT_IN.get(name) ?? files.text(name);
      if (name.endsWith(".json")) return `export default JSON.parse(${JSON.stringify(source)});`;
      return stripTypes && isTypeScript(name) ? stripTypes(name, source) : source;
    },
  };
}

const isTypeScript = (path: string): boolean => /\.m?ts$/.test(path);

/** Sucrase runs on the host, and nested arrows make it backtrack exponentially. So its reads of the text are counted. */
async function typeStripper(): Promise<(path: string, source: string) => string> {
  const { transform } = await import("sucrase");
  let reads = 0;
  return (path, source) => {
    const counted = Object.assign(Object(source), {
      charCodeAt(at: number): number {
        if (++reads > MAX_TYPESCRIPT_READS) throw new Miss(`${path} is too large or too deeply nested`, "contract");
        return source.charCodeAt(at);
      },
    });
    try {
      return transform(counted, { transforms: ["typescript"], disableESTransforms: true }).code;
    } catch (error) {
      if (error instanceof Miss || error instanceof RangeError) throw error;
      throw new Miss(`${path} is not valid TypeScript`, "contract");
    }
  };
}
