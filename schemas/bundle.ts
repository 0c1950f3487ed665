import { Zip, ZipPassThrough } from "fflate";

/** A bundle (`.hbz`) is a zip of this file and of every attempt that it names, each at its `attemptPath`. */
export const ENVELOPE_PATH = "envelope.json";

export interface BundleFile {
  path: string;
  bytes: Uint8Array;
}

/** Streams a bundle, holding one file at a time. Attempts are compressed already, so they are stored as they are. */
export async function* writeBundle(files: AsyncIterable<BundleFile>): AsyncGenerator<Uint8Array> {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for await (const { path, bytes } of files) {
    const file = new ZipPassThrough(path);
    file.mtime = "2000-01-01T12:00:00";
    zip.add(file);
    file.push(bytes, true);
    yield* chunks.splice(0);
  }
  zip.end();
  yield* chunks;
}
