import { decodeText } from "@hb/schemas/bytes";
import { describeSize } from "@hb/schemas/limits";
import { bytesToHex } from "@noble/hashes/utils.js";
import { Miss, parsing } from "../miss.ts";
import type { Workspace } from "../workspace.ts";
import { frame, type GitObject, idOf, loosePath, OBJECT_TYPES, readOffsetNumber, viewOf } from "./objects.ts";
import { inflate } from "./zlib.ts";

/** All that reading one repository may unpack or list. */
const MAX_READ_BYTES = 4 * 1024 * 1024;
/** Git's own default is 50, with `--aggressive` too. */
const MAX_DELTA_DEPTH = 300;
const OFFSET_DELTA = 6;
const ID_DELTA = 7;
/** After the magic number, the version and 256 running counts. */
const INDEX_IDS_AT = 1032;

interface Pack {
  bytes: Uint8Array;
  /** Each entry's id and end, by its start. */
  entries: Map<number, { id: string; end: number }>;
}

/** A repository's loose and packed objects. Git libraries inflate without a bound, which a grader cannot allow. */
export class ObjectStore {
  readonly #files: Workspace;
  readonly #cache = new Map<string, GitObject>();
  #packed: Map<string, { pack: Pack; start: number }> | undefined;
  #spent = 0;

  constructor(files: Workspace) {
    this.#files = files;
  }

  readonly spend = (bytes: number): void => {
    this.#spent += bytes;
    if (this.#spent <= MAX_READ_BYTES) return;
    throw new Miss(`The repository takes over ${describeSize(MAX_READ_BYTES)} to read`, "contract");
  };

  /** Only an object that hashes to its id is given out, so history can hold no cycle. */
  read(id: string, depth = 0): GitObject {
    const known = this.#cache.get(id);
    if (known) return known;
    const object = parsing(`Object ${id}`, "git data", () => {
      const found = this.#files.has(loosePath(id)) ? this.#readLoose(id) : this.#readPacked(id, depth);
      if (idOf(frame(found)) !== id) throw new Error("The hash differs");
      return found;
    });
    this.#cache.set(id, object);
    return object;
  }

  #readLoose(id: string): GitObject {
    const framed = inflate(this.#files.bytes(loosePath(id)), this.spend);
    const name = decodeText(framed.subarray(0, framed.indexOf(0x20)));
    const type = OBJECT_TYPES.find((candidate) => candidate === name);
    if (!type) throw new Error("An unknown type");
    return { type, body: framed.subarray(framed.indexOf(0) + 1) };
  }

  #readPacked(id: string, depth: number): GitObject {
    this.#packed ??= this.#listPacks();
    const place = this.#packed.get(id);
    if (!place) throw new Miss(`The repository lacks object ${id}`, "artifact");
    if (depth > MAX_DELTA_DEPTH) throw new Error("Too many deltas");
    const { pack, start } = place;
    const entry = pack.bytes.subarray(start, pack.entries.get(start)?.end);
    const view = viewOf(entry);
    const code = (view.getUint8(0) >> 4) & 7;
    const [, afterHeader] = readOffsetNumber(view, 0);
    const type = OBJECT_TYPES[code - 1];
    if (type) return { type, body: inflate(entry.subarray(afterHeader), this.spend) };

    let baseId: string | undefined;
    let dataAt = afterHeader + 20;
    if (code === ID_DELTA) baseId = bytesToHex(entry.subarray(afterHeader, dataAt));
    if (code === OFFSET_DELTA) {
      const [distance, next] = readOffsetNumber(view, afterHeader);
      [baseId, dataAt] = [pack.entries.get(start - distance)?.id, next];
    }
    if (!baseId) throw new Error("No base");
    const base = this.read(baseId, depth + 1);
    return { type: base.type, body: applyDelta(base.body, inflate(entry.subarray(dataAt), this.spend), this.spend) };
  }

  #listPacks(): Map<string, { pack: Pack; start: number }> {
    const places = new Map<string, { pack: Pack; start: number }>();
    for (const path of this.#files.paths(".git/objects/pack/").filter((name) => name.endsWith(".idx"))) {
      const index = this.#files.bytes(path);
      this.spend(index.length * 8);
      const pack: Pack = { bytes: this.#files.bytes(path.replace(/idx$/, "pack")), entries: new Map() };
      const view = viewOf(index);
      const count = view.getUint32(INDEX_IDS_AT - 4);
      if (view.getUint32(4) !== 2 || count * 28 > index.length) throw new Error("Not a version 2 pack index");
      const listed = Array.from({ length: count }, (_, at) => ({
        id: bytesToHex(index.subarray(INDEX_IDS_AT + at * 20, INDEX_IDS_AT + (at + 1) * 20)),
        start: view.getUint32(INDEX_IDS_AT + count * 24 + at * 4),
      })).sort((a, b) => a.start - b.start);
      for (const [at, { id, start }] of listed.entries()) {
        pack.entries.set(start, { id, end: listed[at + 1]?.start ?? pack.bytes.length - 20 });
        places.set(id, { pack, start });
      }
    }
    return places;
  }
}

function applyDelta(base: Uint8Array, delta: Uint8Array, spend: (bytes: number) => void): Uint8Array {
  const view = viewOf(delta);
  let at = 0;
  const readSize = () => {
    let size = 0;
    for (let scale = 1, byte = 0x80; byte & 0x80; scale *= 128) {
      byte = view.getUint8(at++);
      size += (byte & 0x7f) * scale;
    }
    return size;
  };
  /** Each set bit says that the next byte of a little-endian number is present. */
  const readSparse = (bits: number) => {
    let value = 0;
    for (let place = 0; bits >> place; place++) if ((bits >> place) & 1) value += view.getUint8(at++) * 256 ** place;
    return value;
  };

  const [baseSize, size] = [readSize(), readSize()];
  if (baseSize !== base.length || !Number.isSafeInteger(size)) throw new Error("Wrong sizes");
  spend(size);
  const result = new Uint8Array(size);
  for (let written = 0; at < delta.length; ) {
    const command = view.getUint8(at++);
    let piece: Uint8Array;
    if (command & 0x80) {
      const from = readSparse(command & 0x0f);
      piece = base.subarray(from, from + (readSparse((command >> 4) & 7) || 0x10000));
    } else {
      piece = delta.subarray(at, at + command);
      at += command;
    }
    result.set(piece, written);
    written += piece.length;
  }
  return result;
}
