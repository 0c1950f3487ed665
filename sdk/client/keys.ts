import { randomBytes } from "node:crypto";
import { link, mkdir, readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { parseJson } from "@hb/schemas/json";
import { type KeyPair, keyPairOf, SecretKey } from "@hb/schemas/keys";
import { z } from "zod";
import { hasCode, jsonText, unlessMissing, writeAtomically } from "./files.ts";

const KeyFile = z.object({ format: z.literal(1), secretKey: SecretKey });

/** Holds the key. No sandbox may show it to an agent. */
export const homeFolder = (): string => resolve(process.env.HB_HOME || join(homedir(), ".hb-submit"));

export const keyPath = (home = homeFolder()): string => join(home, "key.json");

export const generateKey = (): KeyPair => keyPairOf(randomBytes(32).toString("hex"));

async function readKey(path: string): Promise<KeyPair> {
  return keyPairOf(parseJson(KeyFile, await readFile(path), `The key file ${path}`).secretKey);
}

/** Reads the key at `path`, and makes it if there is none. Processes that race all get the same key. */
export async function loadKey(path = keyPath()): Promise<KeyPair> {
  const existing = await unlessMissing(readKey(path));
  if (existing) return existing;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  try {
    // Unlike a rename, a link never replaces the key that another process has just made.
    await writeAtomically(path, jsonText({ format: 1, ...generateKey() }), { mode: 0o600, publish: link });
  } catch (error) {
    if (!hasCode(error, "EEXIST")) throw error;
  }
  return readKey(path);
}
