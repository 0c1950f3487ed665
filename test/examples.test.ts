import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { packagePath } from "../sdk/installation.ts";
import { useBoard } from "./support/board.ts";
import { newUser } from "./support/cli.ts";

const board = useBoard();

const PRINTS = {
  "1-run.mjs": /^cited-answers: 1\nretime-subtitles: 1\nVerified at 1\n$/,
  "2-submit.mjs": /^verified at 1: http:.*\/run\/\?id=/,
  "3-compare.mjs": /^regressed over 8 tasks\n$/,
};

test.each(readdirSync(packagePath("examples/sdk")))("the example %s runs on the built package", async (name) => {
  const { folder, env, path } = newUser({ HB_SERVER: board.url });
  mkdirSync(path("node_modules"));
  symlinkSync(packagePath(""), path("node_modules/hb-submit"));
  cpSync(packagePath(`examples/sdk/${name}`), path(name));
  const { stdout } = await promisify(execFile)(process.execPath, [name], { cwd: folder, env });
  expect(PRINTS[name].test(stdout), stdout).toBe(true);
});

test("one command takes a run to the board, where two entries can be compared", async () => {
  const { hb } = newUser({ HB_SERVER: board.url });
  const { code, json, stderr } = await hb(
    "--harness",
    "basic",
    "--model",
    "scripted/reference,scripted/idle",
    "--tasks",
    "smoke",
    "--jobs",
    "2",
    "--json",
  );
  expect(code, stderr).toBe(0);
  expect(json.runs).toMatchObject([
    { status: "verified", score: 1 },
    { status: "verified", score: 0 },
  ]);
  const compared = await hb("compare", ...json.runs.map((run) => run.entryId), "--fail-on-regression", "--json");
  expect(compared).toMatchObject({ code: 3, json: { verdict: "regressed", tasks: 8 } });
});
