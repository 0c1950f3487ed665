/** `npm start`: serves a local board, and gives it the calibration runs that it lacks, through the real SDK. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Leaderboard } from "@hb/schemas/api/entries";
import { serveCommand } from "../../scripts/board/command.ts";
import type { LocalBoard } from "../../scripts/board/start.ts";
import { packagePath } from "../../sdk/installation.ts";
import { SCRIPTED_NAMES } from "../../sdk/scripted/names.ts";

async function calibrate({ url, operatorHome }: LocalBoard): Promise<void> {
  const { entries } = Leaderboard.parse(await (await fetch(`${url}/api/v1/leaderboard`)).json());
  const listed = entries.filter(({ kind }) => kind === "calibration").map(({ model }) => model.name);
  const models = SCRIPTED_NAMES.filter((name) => !listed.includes(name)).map((name) => `scripted/${name}`);
  if (models.length === 0) return;

  console.error(`Running ${models.join(", ")} on the smoke tasks`);
  const out = mkdtempSync(join(tmpdir(), "hb-calibration-"));
  const flags = [
    "--harness",
    "basic",
    "--model",
    models.join(),
    "--tasks",
    "smoke",
    "--jobs",
    "2",
    "--name",
    "Calibration",
  ];
  const sdk = spawn(process.execPath, [packagePath("dist/cli.js"), ...flags, "--out", out, "--server", url], {
    env: { ...process.env, HB_HOME: operatorHome },
    stdio: ["ignore", process.stderr, process.stderr],
  });
  const cleanUp = () => {
    sdk.kill();
    rmSync(out, { recursive: true, force: true });
  };
  process.once("exit", cleanUp);
  const [code] = await once(sdk, "exit");
  cleanUp();
  if (code !== 0) throw new Error("the calibration runs failed, as shown above");
}

await serveCommand(calibrate);
