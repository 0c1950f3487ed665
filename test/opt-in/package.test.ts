import { execFile } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../sdk/installation.ts";
import { useBoard } from "../support/board.ts";
import { newUser } from "../support/cli.ts";

const PROGRAM = `import { run } from "hb-submit";
const score: number | null = (await run({ harness: "basic" })).score;
// @ts-expect-error
await run({ repeats: "two" });
`;

// The git URL installs the last commit, and all that builds it, so this takes minutes.
describe.runIf(process.env.HB_PACKAGE)("in an empty folder outside the checkout", () => {
  const board = useBoard();

  test.each([
    ["npm pack's tarball", packagePath("site/dist/hb-submit.tgz")],
    ["the repository's git URL", `git+file://${packagePath("")}`],
  ])("hb-submit installs from %s, and gets the smoke tasks listed", { timeout: 1_200_000 }, async (_, source) => {
    const user = newUser();
    // npm needs the user's own settings and cache, and none of the npm script that runs this test.
    const own = Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name));
    const env = { ...Object.fromEntries(own), HB_HOME: user.env.HB_HOME };
    const run = (program, ...args) => promisify(execFile)(program, args, { cwd: user.folder, env });
    writeFileSync(user.path("package.json"), '{"private": true, "type": "module"}');
    await run("npm", "install", "--no-audit", "--no-fund", source);
    expect(
      readdirSync(user.path("node_modules")).filter((name) => /^(@hb|wrangler|astro|drizzle-orm)$/.test(name)),
    ).toEqual([]);

    const flags = [
      "--harness",
      "basic",
      "--model",
      "scripted/reference",
      "--tasks",
      "smoke",
      "--server",
      board.url,
      "--json",
    ];
    const { entryId } = JSON.parse((await run("npx", "--no", "--", "hb-submit", ...flags)).stdout);
    expect(await board.row(entryId)).toMatchObject({ score: 1, tasks: 8 });

    writeFileSync(user.path("program.ts"), PROGRAM);
    const types = ["--types", "node", "--typeRoots", packagePath("node_modules/@types")];
    await run(
      packagePath("node_modules/.bin/tsc"),
      "program.ts",
      "--noEmit",
      "--strict",
      "--module",
      "nodenext",
      ...types,
    );
  });
});
