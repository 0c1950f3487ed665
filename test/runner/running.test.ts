import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { newUser } from "../support/cli.ts";

const scripted = (name) => ["--harness", "basic", "--model", `scripted/${name}`, "--json"];
const TWO = ["--tasks", "cited-answers,retime-subtitles"];
const manifest = (folder) => JSON.parse(readFileSync(`${folder}/run.json`, "utf8"));

test("the reference scores 1 on the smoke tasks, in the sandbox, and its bundle verifies", async () => {
  const { hb, path } = newUser();
  const { code, json, stderr } = await hb("run", ...scripted("reference"), "--tasks", "smoke", "--jobs", "2");
  expect(code, stderr).toBe(0);
  expect(json).toMatchObject({ status: "finished", score: 1, sandbox: "bubblewrap", server: null });
  expect(json.trials).toHaveLength(8);
  for (const trial of json.trials)
    expect(trial).toMatchObject({ repeat: 1, outcome: "finished", completion: 1, security: 1 });
  expect(json.usage.inputTokens).toBeGreaterThan(json.usage.outputTokens);
  expect(stderr).toMatch(/will not rank, because scripted models.*private run.*8 of the suite's/);
  expect(statSync(path("hb/key.json")).mode & 0o777).toBe(0o600);
  expect((await hb("verify", json.bundle)).code).toBe(0);
});

test("a matrix runs every pair in a folder of its own", async () => {
  const { hb, path } = newUser();
  const { json } = await hb("run", ...scripted("idle"), "--model", "scripted/reference", ...TWO, "--out", "grid");
  expect(json.runs.map((run) => [run.configuration.model.name, run.score])).toEqual([
    ["idle", 0],
    ["reference", 1],
  ]);
  expect(readdirSync(path("grid"))).toEqual(["basic--scripted_idle", "basic--scripted_reference"]);
});

test("--like repeats a run's tasks and seed, and so its instances", async () => {
  const { hb, path } = newUser();
  const first = await hb("run", ...scripted("sloppy"), ...TWO, "--repeats", "2", "--out", "a");
  const second = await hb("run", ...scripted("sloppy"), "--like", "a", "--out", "b");
  expect(manifest(path("b"))).toMatchObject({ plan: manifest(path("a")).plan, origin: manifest(path("a")).origin });
  expect(second.json.runId).not.toBe(first.json.runId);
  expect(second.json.trials.map((trial) => trial.score)).toEqual(first.json.trials.map((trial) => trial.score));
});

test("shards split a planned run between them, and sign nothing", async () => {
  const { hb, path } = newUser();
  const planned = await hb(
    "register",
    ...scripted("reference"),
    ...TWO,
    "--repeats",
    "2",
    "--private",
    "--out",
    "plan",
  );
  expect(planned.json.plannedTrials).toBe(4);
  const trials = [];
  for (const index of [1, 2, 3]) {
    cpSync(path("plan"), path(`part${index}`), { recursive: true });
    const { json } = await hb("run", "--out", `part${index}`, "--shard", `${index}/3`, "--json");
    expect(json).toMatchObject({ runId: planned.json.runId, status: "finished", bundle: null });
    trials.push(...json.trials.map(({ task, repeat }) => `${task}/${repeat}`));
  }
  expect(trials.sort()).toEqual(["cited-answers/1", "cited-answers/2", "retime-subtitles/1", "retime-subtitles/2"]);
});

test("a run folder is not resumed as another run", async () => {
  const { hb } = newUser();
  await hb("register", ...scripted("idle"), ...TWO, "--seed", "one", "--out", "a");
  for (const [flags, cause] of [
    [["--model", "scripted/reference"], "another model"],
    [["--tasks", "smoke"], "other --tasks"],
    [["--seed", "two"], "another seed"],
  ]) {
    expect(await hb("run", "--out", "a", ...flags)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  }
});

test("tasks lists the suite, and shows an instance without overwriting anything", async () => {
  const { hb, path } = newUser();
  expect((await hb("tasks", "--json")).json).toContainEqual(
    expect.objectContaining({ id: "roll-out-canary", category: "operations" }),
  );
  const show = (seed, out) => hb("tasks", "show", "follow-changing-brief", "--seed", seed, "--out", out, "--json");
  const [a, b, c] = [await show("x", "a"), await show("x", "b"), await show("y", "c")];
  expect(readdirSync(path("a"))).toEqual(["prompt-1.md", "prompt-2.md", "prompt-3.md", "workspace"]);
  expect(b.json.digest).toBe(a.json.digest);
  expect(c.json.digest).not.toBe(a.json.digest);
  expect(await show("y", "a")).toMatchObject({ code: 1, stderr: expect.stringContaining("not empty") });
});

describe("wrong usage exits with 2, names the cause and makes no folder", () => {
  const idle = ["run", "--harness", "basic", "--model", "scripted/idle"];
  test.each([
    [["sbumit"], "is not a command"],
    [[], "--server"],
    [["run", "--model", "scripted/idle"], "Name a harness"],
    [["run", "--harness", "bsaic", "--model", "scripted/idle"], "Choose from: basic"],
    [["run", "--harness", "basic", "--model", "openai/gpt-5"], "OPENAI_API_KEY"],
    [[...idle, "--tasks", "reconcile"], "Did you mean reconcile-ledger"],
    [[...idle, "--tasks", ","], "names no task"],
    [[...idle, "--repeats", "1.5"], "whole number"],
    [[...idle, "--repeats", "5000"], "at most 2000 trials"],
    [[...idle, "--shard", "3/2"], "I from 1 to N"],
    [[...idle, "--shard", "1/2"], "hb-submit register"],
    [[...idle, "--setting", "novalue"], "NAME=VALUE"],
    [[...idle, "--mount", "nowhere"], "no such file"],
    [[...idle, "--env", "NOT_SET"], "not set"],
  ])("%j", async (args, cause) => {
    const { hb, folder } = newUser();
    const { code, json, stderr } = await hb(...args, "--json");
    expect({ code, json }).toMatchObject({ code: 2, json: { error: { code: "usage" } } });
    expect(stderr).toContain(cause);
    expect(readdirSync(folder)).toEqual([]);
  });
});
