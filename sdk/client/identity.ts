import { copyFile, rename } from "node:fs/promises";
import { join } from "node:path";
import { keyProofText, tokenAudience } from "@hb/schemas/acts";
import type { ActResult } from "@hb/schemas/api/board";
import { encodeText } from "@hb/schemas/bytes";
import { parseJson } from "@hb/schemas/json";
import { type KeyPair, sign } from "@hb/schemas/keys";
import { z } from "zod";
import { Failure } from "../errors.ts";
import type { BoardClient } from "./api.ts";
import { homeFolder, keyPath, loadKey } from "./keys.ts";

/** Adds a key to the submitter that `key` belongs to. With `replace`, `key` is revoked. */
export async function addKey(client: BoardClient, key: KeyPair, added: KeyPair, replace: boolean): Promise<ActResult> {
  const text = keyProofText((await client.info()).key, key.publicKey);
  const proof = Buffer.from(sign(encodeText(text), added)).toString("base64");
  return client.act({ type: "add_key", key: added.publicKey, proof, replace }, key);
}

/** Replaces the key in `home`, there and on the board. Stopped at any point, it can be run again and loses no key. */
export async function rotateKey(client: BoardClient, home = homeFolder()): Promise<ActResult> {
  const nextPath = join(home, "key.next.json");
  const [current, next] = await Promise.all([loadKey(keyPath(home)), loadKey(nextPath)]);
  const { keys } = await client.standing(current.publicKey);
  if (!keys.some(({ key }) => key === next.publicKey)) await addKey(client, current, next, true);
  // Other boards still know the old key.
  const retiredPath = join(home, `key.${current.publicKey.slice(0, 12)}.retired.json`);
  await copyFile(keyPath(home), retiredPath);
  await rename(nextPath, keyPath(home));
  return {
    message: `Your key is now ${next.publicKey}. The old one is revoked on this board, and kept in ${retiredPath}`,
  };
}

async function githubToken(audience: string, env: NodeJS.ProcessEnv): Promise<string> {
  const { ACTIONS_ID_TOKEN_REQUEST_URL: address, ACTIONS_ID_TOKEN_REQUEST_TOKEN: bearer } = env;
  if (!address || !bearer) {
    throw new Failure("This works only in a GitHub Actions job that has the permission `id-token: write`");
  }
  const url = new URL(address);
  url.searchParams.set("audience", audience);
  const response = await fetch(url, { headers: { authorization: `Bearer ${bearer}` } });
  if (!response.ok) throw new Failure(`GitHub gave no OIDC token: HTTP ${response.status}`);
  return parseJson(z.object({ value: z.string() }), await response.text(), "GitHub's answer").value;
}

/** Ties the key to the repository of the GitHub Actions job that this runs in. */
export async function linkGithub(client: BoardClient, key: KeyPair, env = process.env): Promise<ActResult> {
  const token = await githubToken(tokenAudience((await client.info()).key, key.publicKey), env);
  return client.act({ type: "link_github", token }, key);
}
