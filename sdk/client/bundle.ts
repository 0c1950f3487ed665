import { buffer } from "node:stream/consumers";
import { ENVELOPE_PATH } from "@hb/schemas/bundle";
import { Envelope } from "@hb/schemas/envelope";
import { BoardError } from "@hb/schemas/errors";
import { parseJson } from "@hb/schemas/json";
import { describeSize, LIMITS } from "@hb/schemas/limits";
import { attemptPath, type NamedAttempt, openStatement, type SignedRun } from "@hb/schemas/statement";
import { isSafePath } from "@hb/schemas/zip";
import yauzl from "yauzl";
import { Failure, messageOf } from "../errors.ts";
import { digestOf, hasCode } from "./files.ts";

/** Each attempt, and a folder for each task if the bundle was zipped again by hand. */
const MAX_ENTRIES = LIMITS.runAttempts + LIMITS.runTrials + 2;

/** An open `.hbz` whose signatures hold. Attempts are read one at a time. */
export interface Bundle {
  envelope: Envelope;
  run: SignedRun;
  /** Checks the bytes against the signed digest. */
  read(attempt: NamedAttempt): Promise<Uint8Array>;
}

async function reading<Value>(file: string, work: () => Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (cause) {
    if (cause instanceof BoardError) throw cause;
    if (hasCode(cause, "ENOENT")) throw new Failure(`There is no file ${file}`);
    if (hasCode(cause, "EISDIR")) throw new Failure(`${file} is a folder. Name the .hbz file`);
    throw new BoardError("malformed", `${file} cannot be read as a bundle: ${messageOf(cause)}`, { cause });
  }
}

async function listEntries(zip: yauzl.ZipFile, file: string): Promise<Map<string, yauzl.Entry>> {
  if (zip.entryCount > MAX_ENTRIES) throw new BoardError("too_large", `${file} holds over ${MAX_ENTRIES} files`);
  const entries = new Map<string, yauzl.Entry>();
  for await (const entry of zip.eachEntry()) {
    const name = entry.fileNameRaw.toString();
    if (name.endsWith("/")) continue;
    if (!isSafePath(name)) throw new BoardError("unsafe_path", `${file} holds the unsafe path ${JSON.stringify(name)}`);
    if (entries.has(name)) throw new BoardError("malformed", `${file} holds ${JSON.stringify(name)} twice`);
    entries.set(name, entry);
  }
  return entries;
}

async function bundleOf(zip: yauzl.ZipFile, file: string): Promise<Bundle> {
  const entries = await reading(file, () => listEntries(zip, file));
  const readEntry = async (name: string, limit: number) => {
    const entry = entries.get(name);
    if (!entry) throw new BoardError("malformed", `${file} has no ${name}`);
    // yauzl stops an entry that unpacks to more than it declares.
    if (entry.uncompressedSize > limit) {
      throw new BoardError("too_large", `${name} in ${file} is over the limit of ${describeSize(limit)}`);
    }
    return reading(file, async () => buffer(await zip.openReadStreamPromise(entry)));
  };

  const envelope = parseJson(Envelope, await readEntry(ENVELOPE_PATH, LIMITS.envelopeBytes), ENVELOPE_PATH);
  const run = openStatement(envelope);
  const named = new Set([ENVELOPE_PATH, ...run.attempts.map(attemptPath)]);
  const stranger = [...entries.keys()].find((name) => !named.has(name));
  if (stranger) {
    throw new BoardError("malformed", `${file} holds ${JSON.stringify(stranger)}, which its statement does not name`);
  }
  return {
    envelope,
    run,
    async read(attempt) {
      const bytes = await readEntry(attemptPath(attempt), LIMITS.attemptBytes);
      if (bytes.length === attempt.size && digestOf(bytes) === attempt.sha256) return bytes;
      throw new BoardError("digest_mismatch", `${attemptPath(attempt)} in ${file} does not match its signed digest`);
    },
  };
}

/** Opens a bundle for the time that `use` takes. */
export async function withBundle<Value>(file: string, use: (bundle: Bundle) => Promise<Value>): Promise<Value> {
  const zip = await reading(file, () => yauzl.openPromise(file, { autoClose: false, decodeStrings: false }));
  try {
    return await use(await bundleOf(zip, file));
  } finally {
    zip.close();
  }
}
