import { delimiter, dirname } from "node:path";
import type { Folders } from "./sandbox.ts";

export const SYSTEM_PATH = ["/usr/local/bin", "/usr/bin", "/bin", "/usr/local/sbin", "/usr/sbin", "/sbin"];

/** Where a process outside any sandbox looks for programs. */
export const searchPath = (): string[] => [...(process.env.PATH?.split(delimiter) ?? []), ...SYSTEM_PATH];

/** All the variables of a process in a cell. Later additions win, but a PATH goes in front of the cell's own. */
export function cellEnvironment(
  folders: Folders,
  systemPath: readonly string[],
  ...additions: Record<string, string>[]
): Record<string, string> {
  const path = [...additions.toReversed().flatMap(({ PATH }) => PATH ?? []), dirname(process.execPath), ...systemPath];
  const own = {
    HOME: folders.home,
    TMPDIR: folders.temp,
    LANG: process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8",
  };
  return Object.assign(own, ...additions, { PATH: path.join(delimiter) });
}
