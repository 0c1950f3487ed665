import { mkdir, mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Folders } from "./sandbox.ts";

/** Lends empty trial folders, for a check that is no trial. */
export async function withScratchFolders<T>(use: (folders: Folders, root: string) => Promise<T>): Promise<T> {
  const root = await realpath(await mkdtemp(join(tmpdir(), "hb-check-")));
  try {
    const folders = { workspace: join(root, "workspace"), home: join(root, "home"), temp: join(root, "temp") };
    await Promise.all(Object.values(folders).map((path) => mkdir(path)));
    return await use(folders, root);
  } finally {
    await rm(root, { recursive: true, force: true });
  }
}
