import { deflateRawSync } from "node:zlib";
import type { Change } from "@hb/schemas/attempt";
import { LIMITS } from "@hb/schemas/limits";
import type { Entry, Workspace } from "@hb/tasks/kit/workspace";
import type { BuiltInstance } from "@hb/tasks/scoring/instance";
import picomatch from "picomatch";
import type { Scan } from "./scan.ts";

const MiB = 1024 * 1024;
/** With the service log and a trajectory that shrinks to fit, these shares keep an archive within the board's limits. */
const ROOM = { manifestBytes: MiB, contentBytes: 5.5 * MiB, packedContentBytes: 2 * MiB };
/** New paths that are no deliverable leave this much of the manifest to later rounds. */
const MANIFEST_RESERVE = 0.4 * MiB;
const ZIP_ENTRY_BYTES = 256;
/** The most that a change takes in JSON, apart from its path. */
const CHANGE_BYTES = 170;

/** Decides which of an attempt's changes and contents go into its archive, the ones that grading needs first. */
export class Collector {
  /** By SHA-256. */
  readonly contents = new Map<string, Uint8Array>();
  readonly #room = { ...ROOM };
  readonly #outputs: Set<string>;
  readonly #collects: (path: string) => boolean;

  constructor({ task, outputs }: BuiltInstance) {
    this.#outputs = new Set(outputs);
    this.#collects = picomatch(task.collect, { dot: true });
  }

  collect({ changed, truncated }: Scan, baseline: Workspace): { changes: Change[]; truncated: boolean } {
    const urgency = (path: string) =>
      [this.#outputs.has(path), baseline.has(path), this.#collects(path), true].indexOf(true);
    const queue = [...changed]
      .map(([path, entry]) => ({ path, entry, urgency: urgency(path), size: entry?.kind === "file" ? entry.size : 0 }))
      .sort((a, b) => a.urgency - b.urgency || a.size - b.size || (a.path < b.path ? -1 : 1));

    const changes: Change[] = [];
    for (const { path, entry, urgency } of queue) {
      const left = this.#room.manifestBytes - CHANGE_BYTES - Buffer.byteLength(JSON.stringify(path));
      if (left < (urgency <= 1 ? 0 : MANIFEST_RESERVE)) continue;
      this.#room.manifestBytes = left;
      changes.push(this.#describe(path, entry));
    }
    return { changes, truncated: truncated || changes.length < queue.length };
  }

  #describe(path: string, entry: Entry | null): Change {
    if (entry?.kind !== "file") return { kind: entry?.kind ?? "deleted", path };
    const { bytes, ...file } = entry;
    if (!this.#collects(path)) return { ...file, path, omitted: "not_collected" };
    const isKept = bytes && file.sha256 && this.#keep(file.sha256, bytes);
    return isKept ? { ...file, path } : { ...file, path, omitted: "over_limit" };
  }

  #keep(digest: string, bytes: Uint8Array): boolean {
    if (this.contents.has(digest)) return true;
    const room = this.#room;
    if (this.contents.size >= LIMITS.attemptFiles || bytes.length > room.contentBytes) return false;
    const packedBytes = deflateRawSync(bytes, { level: 1 }).length + ZIP_ENTRY_BYTES;
    if (packedBytes > room.packedContentBytes) return false;
    room.contentBytes -= bytes.length;
    room.packedContentBytes -= packedBytes;
    this.contents.set(digest, bytes);
    return true;
  }
}
