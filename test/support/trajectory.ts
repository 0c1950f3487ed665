import { Trajectory } from "@hb/schemas/atif";

type PartialStep = Record<string, unknown>;

export const user = (message: string): PartialStep => ({ source: "user", message });
export const says = (message: string, rest: PartialStep = {}): PartialStep => ({ source: "agent", message, ...rest });

export const calls = (tool: string, given: object, content: string): PartialStep =>
  says("", {
    tool_calls: [{ tool_call_id: "1", function_name: tool, arguments: given }],
    observation: { results: [{ source_call_id: "1", content }] },
  });

/** A command with its result as `basic` words it. */
export const runs = (command: string, output = "", code = 0): PartialStep =>
  calls("shell", { command }, `${output}\nExit code: ${code}`);

/** Numbers the steps from 1. */
export const trajectoryOf = (steps: PartialStep[], harness = "basic"): Trajectory =>
  Trajectory.parse({
    schema_version: "ATIF-v1.7",
    agent: { name: harness, version: "1" },
    steps: steps.map((step, at) => ({ step_id: at + 1, ...step })),
  });
