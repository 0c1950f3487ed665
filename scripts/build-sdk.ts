/** Bundles the SDK into dist/, and builds the metered engines. npm runs this in `prepare`, on Node 20 too. */
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { packagePath } from "../sdk/installation.ts";
import { buildEngines } from "./build-engines.ts";
import { noticesFor } from "./notices.ts";

buildEngines();
rmSync(packagePath("dist"), { recursive: true, force: true });
const { metafile } = await build({
  metafile: true,
  absWorkingDir: packagePath(""),
  entryPoints: { cli: packagePath("sdk/cli/main.ts"), index: packagePath("sdk/index.ts") },
  outdir: packagePath("dist"),
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  // Names stay, so that a stack trace in a bug report can be read.
  minifyWhitespace: true,
  lineLimit: 500,
  external: ["@anthropic-ai/sandbox-runtime"],
  // The CommonJS libraries in the bundle load Node's own modules by `require`.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  logLevel: "warning",
});
chmodSync(packagePath("dist/cli.js"), 0o755);
writeFileSync(packagePath("dist/NOTICES.txt"), noticesFor(Object.keys(metafile.inputs)));
