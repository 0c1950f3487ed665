import { randomUUID } from "node:crypto";
import { cellEnvironment, searchPath } from "./environment.ts";
import { cellOfLives, type Life } from "./lives.ts";
import { startProcess } from "./process.ts";
import type { Folders, Sandbox } from "./sandbox.ts";
import { serveOnHost } from "./servers.ts";
import { startSweeper } from "./sweeper.ts";

/** Processes on the host itself, marked so that they can be found again. */
export function hostLife(folders: Folders, cwd = folders.workspace): Life {
  const id = randomUUID();
  let sweep: (() => Promise<void>) | undefined;
  return {
    spawn(argv, env) {
      // Some harnesses keep only HOME for their commands, and some commands set another.
      sweep ??= startSweeper([`HB_CELL=${id}`, `HOME=${folders.home}`]);
      return startProcess(argv, { cwd, env: { ...env, HB_CELL: id } });
    },
    end: async () => sweep?.(),
  };
}

/** A fresh home and environment, but no isolation: the agent can do whatever the user can. */
export const noSandbox: Sandbox = {
  name: "none",
  async open({ folders, env, servers }) {
    const served = await serveOnHost(servers);
    return cellOfLives({
      folders,
      origins: served.origins,
      environment: (extra) => cellEnvironment(folders, searchPath(), env, extra),
      start: async () => hostLife(folders),
      release: served.close,
    });
  },
};
