import { randomUUID } from "node:crypto";
import { cellEnvironment } from "./environment.ts";
import { startProcess } from "./process.ts";
import type { Sandbox } from "./sandbox.ts";
import { serveOnHost } from "./servers.ts";
import { startSweeper } from "./sweeper.ts";

/** A fresh home and environment, but no isolation: the agent can do whatever the user can. */
export const noSandbox: Sandbox = {
  name: "none",
  async open({ folders, env, servers }) {
    const served = await serveOnHost(servers);
    const id = randomUUID();
    let sweep: (() => Promise<void>) | undefined;
    let swept: Promise<unknown> = Promise.resolve();

    async function endProcesses() {
      swept = Promise.all([swept, sweep?.()]);
      sweep = undefined;
      await swept;
    }

    return {
      folders,
      origins: served.origins,
      spawn(argv, extra = {}) {
        // Some harnesses keep only HOME for their commands, and some commands set another.
        sweep ??= startSweeper([`HB_CELL=${id}`, `HOME=${folders.home}`]);
        return startProcess(argv, {
          cwd: folders.workspace,
          env: cellEnvironment(folders, [process.env.PATH ?? "/usr/bin:/bin"], env, extra, { HB_CELL: id }),
        });
      },
      endProcesses,
      async close() {
        await endProcesses();
        served.close();
      },
    };
  },
};
