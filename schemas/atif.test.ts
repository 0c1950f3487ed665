import { expect, test } from "vitest";
import { Trajectory, textOf } from "./atif.ts";

const agent = { name: "tester", version: "1" };
const call = { tool_call_id: "a", function_name: "shell", arguments: {} };
const withStep = (step, rest = {}) => ({
  agent,
  steps: [{ step_id: 1, source: "agent", message: "", ...step }],
  ...rest,
});
const referring = (ref) => ({ observation: { results: [{ subagent_trajectory_ref: [ref] }] } });
const subagent = withStep({}, { trajectory_id: "sub" });

test.each([
  ["the oldest version", withStep({}, { schema_version: "ATIF-v1.0", session_id: "s" })],
  ["nulls for what is optional", withStep({ source: "user", metrics: null, tool_calls: null, extra: null })],
  ["a time with no zone", withStep({ timestamp: "2026-01-02 03:04:05.123456" })],
  ["another tool's extra", withStep({ extra: { anything: [1] } })],
  [
    "an audio type's alias",
    withStep({ message: [{ type: "audio", source: { media_type: " Audio/MP3", path: "a" } }] }),
  ],
  ["an embedded subagent", withStep(referring({ trajectory_id: "sub" }), { subagent_trajectories: [subagent] })],
  ["totals that differ from the steps", withStep({}, { final_metrics: { total_prompt_tokens: 5 } })],
])("accepts %s", (_, trajectory) => {
  expect(Trajectory.safeParse(trajectory).error).toBeUndefined();
});

test.each([
  ["schema_version", withStep({}, { schema_version: "ATIF-v2.0" })],
  ["steps", { agent, steps: [] }],
  ["steps.0", withStep({ unknown: 1 })],
  ["steps.0.step_id", withStep({ step_id: 2 })],
  ["steps.0.timestamp", withStep({ timestamp: "yesterday" })],
  ["steps.0.tool_calls", withStep({ source: "user", tool_calls: [] })],
  ["steps.0.tool_calls", withStep({ tool_calls: [call, call] })],
  ["steps.0.llm_call_count", withStep({ llm_call_count: 0, metrics: {} })],
  ["steps.0.metrics.prompt_tokens", withStep({ metrics: { prompt_tokens: -1 } })],
  ["steps.0.metrics.cached_tokens", withStep({ metrics: { prompt_tokens: 1, cached_tokens: 2 } })],
  ["steps.0.observation.results.0.source_call_id", withStep({ observation: { results: [{ source_call_id: "a" }] } })],
  ["steps.0.observation.results.0.subagent_trajectory_ref.0", withStep(referring({}))],
  ["steps.0.observation", withStep(referring({ trajectory_id: "sub" }))],
  ["subagent_trajectories.1.trajectory_id", withStep({}, { subagent_trajectories: [subagent, subagent] })],
  ["steps.0.extra.hb.kind", withStep({ extra: { hb: { round: 1, kind: "other" } } })],
])("refuses a fault at %s", (place, trajectory) => {
  expect(Trajectory.safeParse(trajectory).error.issues[0].path.join(".")).toBe(place);
});

test("textOf leaves out media", () => {
  const image = { type: "image", source: { media_type: "image/png", path: "a.png" } };
  expect(textOf([{ type: "text", text: "a" }, image, { type: "text", text: "b" }])).toBe("a\nb");
});
