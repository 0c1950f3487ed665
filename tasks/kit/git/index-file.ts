import { decodeText, encodeText } from "@hb/schemas/bytes";
import { sha1 } from "@noble/hashes/legacy.js";
import { bytesToHex, concatBytes, hexToBytes } from "@noble/hashes/utils.js";
import { readOffsetNumber, viewOf } from "./objects.ts";

export interface IndexEntry {
  path: string;
  mode: number;
  id: string;
  /** 0, or in a conflict 1 for the base, 2 for ours and 3 for theirs. */
  stage: number;
}

const SIGNATURE = 0x44495243;
const HEADER_BYTES = 12;
/** Where an entry's fields start. All that comes before the id, but the mode, is stat data. */
const AT = { mode: 24, id: 40, flags: 60, path: 62 };
const EXTENDED_FLAG = 0x4000;
const MAX_PATH_BYTES = 4096;

const padded = (length: number): number => (length + 8) & ~7;

/** A version 2 index of entries in git's order. With no stat data, git compares contents and fills it in. */
export function writeIndex(entries: readonly IndexEntry[]): Uint8Array {
  const header = new Uint8Array(HEADER_BYTES);
  for (const [at, value] of [SIGNATURE, 2, entries.length].entries()) viewOf(header).setUint32(at * 4, value);
  const records = entries.map(({ path, mode, id, stage }) => {
    const name = encodeText(path);
    const record = new Uint8Array(padded(AT.path + name.length));
    viewOf(record).setUint32(AT.mode, mode);
    record.set(hexToBytes(id), AT.id);
    viewOf(record).setUint16(AT.flags, (stage << 12) | name.length);
    record.set(name, AT.path);
    return record;
  });
  const content = concatBytes(header, ...records);
  return concatBytes(content, sha1(content));
}

/** Reads versions 2 to 4, and throws on anything else. */
export function readIndex(bytes: Uint8Array, spend: (bytes: number) => void): IndexEntry[] {
  const view = viewOf(bytes);
  const version = view.getUint32(4);
  if (view.getUint32(0) !== SIGNATURE || version < 2 || version > 4) throw new Error("Not an index");
  const entries: IndexEntry[] = [];
  let name = new Uint8Array();
  for (let start = HEADER_BYTES; entries.length < view.getUint32(8); ) {
    const flags = view.getUint16(start + AT.flags);
    const afterFlags = start + AT.path + (flags & EXTENDED_FLAG ? 2 : 0);
    // Version 4 gives each path as a change to the end of the one before.
    const [dropped, from] = version === 4 ? readOffsetNumber(view, afterFlags) : [name.length, afterFlags];
    const end = bytes.indexOf(0, from);
    if (end < 0 || dropped > name.length || end - from > MAX_PATH_BYTES) throw new Error("A broken path");
    name = concatBytes(name.subarray(0, name.length - dropped), bytes.subarray(from, end));
    spend(name.length);
    entries.push({
      path: decodeText(name),
      mode: view.getUint32(start + AT.mode),
      id: bytesToHex(bytes.subarray(start + AT.id, start + AT.flags)),
      stage: (flags >> 12) & 3,
    });
    start = version === 4 ? end + 1 : start + padded(end - start);
  }
  return entries;
}
