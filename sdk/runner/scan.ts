import { createHash } from "node:crypto";
import { closeSync, constants, type Dirent, fstatSync, openSync, readdirSync, readSync } from "node:fs";
import { posix } from "node:path";
import { LIMITS } from "@hb/schemas/limits";
import { isSafePath } from "@hb/schemas/zip";
import { type Entry, isSameEntry, type Workspace } from "@hb/tasks/kit/workspace";
import { inFolder } from "./guarded-folder.ts";

const MAX_NEW_PATHS = 20_000;
/** Larger files are listed with no digest. */
const MAX_READ_BYTES = 32 * 1024 * 1024;
const MAX_NEW_BYTES = 256 * 1024 * 1024;

export interface ScanOptions {
  ignores(path: string): boolean;
  redact(bytes: Uint8Array): Uint8Array;
}

export interface Scan {
  /** What differs from the baseline. Null is a deletion. */
  changed: Map<string, Entry | null>;
  truncated: boolean;
}

function readEntry(address: string, maxBytes: number, redact: ScanOptions["redact"]): Entry {
  // Without O_NONBLOCK, a pipe swapped in for the file would block for ever.
  const descriptor = openSync(address, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return { kind: "special" };
    const executable = (stats.mode & 0o100) !== 0;
    if (stats.size > maxBytes) return { kind: "file", executable, size: stats.size, sha256: null, bytes: null };
    const buffer = Buffer.alloc(stats.size);
    const bytes = redact(buffer.subarray(0, readSync(descriptor, buffer)));
    const sha256 = createHash("sha256").update(bytes).digest("hex");
    return {
      kind: "file",
      executable,
      size: bytes.length,
      sha256,
      bytes: bytes.length > LIMITS.fileBytes ? null : bytes,
    };
  } finally {
    closeSync(descriptor);
  }
}

function orElse<Value>(attempt: () => Value, fallback: Value): Value {
  try {
    return attempt();
  } catch {
    return fallback;
  }
}

function foldersOf(files: Workspace): Set<string> {
  const folders = new Set(["."]);
  for (const path of files.entries.keys()) {
    for (let folder = posix.dirname(path); !folders.has(folder); folder = posix.dirname(folder)) folders.add(folder);
  }
  return folders;
}

/** Compares the folder with the baseline. Known paths are always looked at; new ones up to a limit, shallow first. */
export function scanWorkspace(root: string, baseline: Workspace, { ignores, redact }: ScanOptions): Scan {
  const knownFolders = foldersOf(baseline);
  const changed = new Map<string, Entry | null>([...baseline.entries.keys()].map((path) => [path, null]));
  const folders = ["."];
  let [newPaths, newBytes, truncated] = [0, 0, false];

  const visit = (folder: string, address: string, child: Dirent) => {
    const path = posix.join(folder, child.name);
    const before = baseline.entries.get(path);
    if (!before && !knownFolders.has(path)) {
      if (ignores(path)) return;
      if (++newPaths > MAX_NEW_PATHS || !isSafePath(path)) {
        truncated = true;
        return;
      }
    }
    if (child.isDirectory()) {
      folders.push(path);
      return;
    }
    const maxBytes = before || newBytes < MAX_NEW_BYTES ? MAX_READ_BYTES : 0;
    const unread: Entry = { kind: child.isSymbolicLink() ? "link" : "special" };
    const entry = child.isFile()
      ? orElse(() => readEntry(`${address}/${child.name}`, maxBytes, redact), unread)
      : unread;
    if (isSameEntry(before, entry)) changed.delete(path);
    else {
      changed.set(path, entry);
      if (entry.kind === "file" && entry.sha256) newBytes += entry.size;
    }
  };

  for (const folder of folders) {
    const visitAll = (address: string) => {
      for (const child of readdirSync(address, { withFileTypes: true })) visit(folder, address, child);
    };
    // What lies in a folder that cannot be opened counts as gone.
    orElse(() => inFolder(root, folder, visitAll), undefined);
  }
  return { changed, truncated };
}
