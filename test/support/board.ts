import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { hasEnded } from "@hb/schemas/api/runs";
import { afterAll, beforeAll, vi } from "vitest";
import { BoardClient } from "../../sdk/client/api.ts";
import { withBundle } from "../../sdk/client/bundle.ts";
import { keyPath, loadKey } from "../../sdk/client/keys.ts";
import { submitBundle } from "../../sdk/client/submit.ts";
import { openBoard } from "./local-board.ts";
import { makeRun } from "./runs.ts";

export const eventually = (check) => vi.waitFor(check, { timeout: 120_000, interval: 50 });

/** A folder that lasts for one test file. */
export function useFolder() {
  const folder = mkdtempSync(join(tmpdir(), "hb-board-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A user's ways to call the board at `url`, with their files in `folder`. */
export function callerOf(url, folder) {
  const client = new BoardClient(url, { retryDelaysMs: [] });
  const send = (path, init) => fetch(`${url}/api/v1${path}`, init);
  const get = async (path) => (await send(path)).json();
  const make = (options) => makeRun(folder, { server: client, ...options });
  const submit = (run) => submitBundle(run.bundle, client, { allowUnfinished: true });
  const putStatement = (runId, envelope) =>
    send(`/runs/${runId}/statement`, { method: "PUT", body: JSON.stringify(envelope) });
  const putAttempt = (runId, digest, body) => send(`/runs/${runId}/attempts/${digest}`, { method: "PUT", body });
  return {
    ...{ url, client, send, get, make, submit, putStatement, putAttempt },
    /** Makes a run and gets it listed. */
    async list(options) {
      const run = await make(options);
      return { ...run, ...(await submit(run)) };
    },
    /** Sends the statement and the first `count` attempts, and waits for nothing. */
    upload: (run, count) =>
      withBundle(run.bundle, async (bundle) => {
        await putStatement(run.runId, bundle.envelope);
        for (const attempt of bundle.run.attempts.slice(0, count)) {
          await putAttempt(run.runId, attempt.sha256, await bundle.read(attempt));
        }
      }),
    ended: (runId) =>
      eventually(async () => {
        const run = await client.run(runId);
        if (!hasEnded(run.status) || run.regrading) throw new Error(`Run ${runId} is still being graded`);
        return run;
      }),
    row: async (entryId) => (await get("/leaderboard")).entries.find((row) => row.id === entryId),
  };
}

/** One board in the real runtime for a whole test file. */
export function useBoard(options) {
  const folder = useFolder();
  const board = { folder, logs: [] };
  beforeAll(async () => {
    const local = await openBoard(folder, { onLog: (line) => board.logs.push(line), ...options });
    const operatorKey = await loadKey(keyPath(local.operatorHome));
    Object.assign(board, local, callerOf(local.url, folder), {
      operatorKey,
      operate: (act) => board.client.act(act, operatorKey),
      stored: async (runId) => (await local.bucket.list({ prefix: `runs/${runId}/` })).objects.map(({ key }) => key),
    });
  });
  afterAll(() => board.stop?.());
  return board;
}

/** A refusal's status and code. */
export async function refusal(answer) {
  const response = await answer;
  return `${response.status} ${(await response.json()).code}`;
}
