import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openSession } from "../../test/support/rounds.ts";
import { packagePath } from "../installation.ts";
import { acpHarness } from "./acp.ts";

const AGENT = `node "${packagePath("test/harnesses/acp-agent.mjs")}"`;

async function sessionOf(command, settings = {}) {
  const { play, folders } = await openSession(acpHarness({ command }), {
    settings,
    mounts: [packagePath("node_modules")],
  });
  const log = () =>
    readFileSync(join(folders.workspace, "log.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  return { play, log };
}

test("grants leave, sets options, and loads the session in the next round", async () => {
  const { play, log } = await sessionOf(`${AGENT} --loads`, { effort: "high" });
  await play("One");
  await play("Two");
  expect(log()).toEqual([
    { effort: "high" },
    { prompt: "One", leave: "yes" },
    { loaded: "the-session" },
    { effort: "high" },
    { prompt: "Two", leave: "yes" },
  ]);
});

test("an agent that cannot load sessions is told the earlier prompts again", async () => {
  const { play, log } = await sessionOf(AGENT);
  await play("One");
  await play("Two");
  expect(log().map(({ prompt }) => prompt)).toEqual(["One", expect.stringMatching(/One.*Two$/s)]);
});

test("a setting that the agent refuses fails the round", async () => {
  await expect((await sessionOf(AGENT, { colour: "red" })).play("Go")).rejects.toThrow("refused --setting colour");
});

test("an agent that dies shows its stderr, even while a child holds its output open", async () => {
  await expect((await sessionOf("sleep 600 & echo 'no config' >&2; exit 2")).play("Go")).rejects.toThrow("no config");
});

test("a round that is called off is no crash", async () => {
  await expect((await sessionOf("sleep 600")).play("Go", AbortSignal.timeout(50))).resolves.toBeUndefined();
});
