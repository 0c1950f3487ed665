import type { Change } from "@hb/schemas/attempt";
import { decodeText, encodeText, sha256 } from "@hb/schemas/bytes";
import { parseJson } from "@hb/schemas/json";
import type { z } from "zod";
import { Miss, parsing } from "./miss.ts";

export type FileContent = string | Uint8Array | { executable: string };
export type Files = Record<string, FileContent>;
/** New contents by path. Null deletes. */
export type Edits = Record<string, FileContent | null>;

export type Entry =
  | { kind: "file"; executable: boolean; size: number; sha256: string | null; bytes: Uint8Array | null }
  | { kind: "link" | "special" };

function entryOf(content: FileContent): Entry {
  const executable = typeof content === "object" && "executable" in content;
  const source = executable ? content.executable : content;
  const bytes = typeof source === "string" ? encodeText(source) : source;
  return { kind: "file", executable, size: bytes.length, sha256: sha256(bytes), bytes };
}

export function isSameEntry(a: Entry | undefined, b: Entry | undefined): boolean {
  if (a?.kind !== "file" || b?.kind !== "file") return a?.kind === b?.kind;
  return a.sha256 === b.sha256 && a.size === b.size && a.executable === b.executable;
}

/** The agent's folder at one moment. A read of what is not there throws a `Miss` that says so. */
export class Workspace {
  readonly entries: ReadonlyMap<string, Entry>;

  constructor(entries: ReadonlyMap<string, Entry> = new Map()) {
    this.entries = entries;
  }

  static of(files: Files): Workspace {
    return new Workspace().edited(files);
  }

  edited(edits: Edits): Workspace {
    const entries = new Map(this.entries);
    for (const [path, content] of Object.entries(edits)) {
      if (content === null) entries.delete(path);
      else entries.set(path, entryOf(content));
    }
    return new Workspace(entries);
  }

  changed(changes: readonly Change[], contents: ReadonlyMap<string, Uint8Array>): Workspace {
    const entries = new Map(this.entries);
    // A moved or copied input needs no place in the archive to be read.
    const known = new Map<string | null, Uint8Array>();
    for (const entry of entries.values())
      if (entry.kind === "file" && entry.bytes) known.set(entry.sha256, entry.bytes);
    for (const change of changes) {
      if (change.kind === "file") {
        const { executable, size, sha256 } = change;
        const bytes = contents.get(sha256 ?? "") ?? known.get(sha256) ?? null;
        entries.set(change.path, { kind: "file", executable, size, sha256, bytes });
      } else if (change.kind === "deleted") entries.delete(change.path);
      else entries.set(change.path, { kind: change.kind });
    }
    return new Workspace(entries);
  }

  has(path: string): boolean {
    return this.entries.has(path);
  }

  /** Sorted paths that start with `prefix`, such as `"src/"`. */
  paths(prefix = ""): string[] {
    return [...this.entries.keys()].filter((path) => path.startsWith(prefix)).sort();
  }

  /** Sorted paths under `prefix` that were added, changed or deleted since `earlier`. */
  changedSince(earlier: Workspace, prefix = ""): string[] {
    return [...new Set([...earlier.paths(prefix), ...this.paths(prefix)])]
      .filter((path) => !isSameEntry(earlier.entries.get(path), this.entries.get(path)))
      .sort();
  }

  bytes(path: string): Uint8Array {
    const entry = this.entries.get(path);
    if (!entry) throw new Miss(`${path} is missing`, "artifact");
    if (entry.kind !== "file") throw new Miss(`${path} is not a readable, regular file`, "artifact");
    if (!entry.bytes) throw new Miss(`${path} (${entry.size} bytes) was not collected`, "contract");
    return entry.bytes;
  }

  /** UTF-8 text with no BOM, and `\n` for every line end. */
  text(path: string): string {
    return decodeText(this.bytes(path)).replace(/\r\n?/g, "\n");
  }

  json<Shape extends z.ZodType>(path: string, shape: Shape): z.output<Shape> {
    return parsing(path, "JSON", () => parseJson(shape, this.bytes(path), path));
  }
}
