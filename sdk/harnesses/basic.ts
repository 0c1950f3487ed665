import { z } from "zod";
import { UsageError } from "../errors.ts";
import { type Fields, fields, isFields, jsonText, list, text, tryJson } from "../proxy/wire/loose.ts";
import { askModel } from "./basic/model.ts";
import { runTool, SHELL, shellDefinition } from "./basic/shell.ts";
import { shellTool } from "./dialects.ts";
import type { Harness, RoundContext } from "./harness.ts";

/** Goes up with any change to the prompt, the tool or the loop, since other harnesses are measured against this one. */
const VERSION = "1.0.0";

const SYSTEM_PROMPT =
  "You carry out the user's task in a workspace folder, using the shell tool. Nobody can answer questions. When the task is done, reply without a tool call.";

const number = z.union([z.number(), z.string().trim().min(1).transform(Number)]);

/** All but the timeout go into each request as they are. */
const BasicSettings = z.strictObject({
  command_timeout: number.pipe(z.int().min(1).max(86_400)).default(120),
  temperature: number.pipe(z.number().nonnegative()).optional(),
  top_p: number.pipe(z.number().min(0).max(1)).optional(),
  seed: number.pipe(z.int()).optional(),
  max_tokens: number.pipe(z.int().positive()).optional(),
  max_completion_tokens: number.pipe(z.int().positive()).optional(),
  reasoning_effort: z.string().optional(),
});

const HISTORY = "messages";

/** Adds the model's message to the history, whole, since providers need their reasoning fields back. */
function remember(messages: Fields[], message: Fields) {
  const calls = list(message.tool_calls).map((call, at) => {
    const { name, arguments: input } = fields(call.function);
    return { call, id: text(call.id) || `call_${messages.length}_${at}`, name: text(name), arguments: jsonText(input) };
  });
  // Servers refuse a history with broken arguments, even those that they sent themselves.
  const tool_calls = calls.map(({ call, id, name, arguments: input }) => ({
    ...call,
    id,
    type: "function",
    function: { name, arguments: isFields(tryJson(input)) ? input : "{}" },
  }));
  const given = Object.fromEntries(Object.entries(message).filter(([, value]) => value !== null));
  messages.push({ content: "", ...given, role: "assistant", tool_calls: calls.length > 0 ? tool_calls : undefined });
  return calls;
}

async function work(context: RoundContext, messages: Fields[]): Promise<void> {
  const { command_timeout, ...sampling } = BasicSettings.parse(context.settings);
  const request = { model: context.model, ...sampling, tools: [shellDefinition(command_timeout)], messages };
  while (!context.signal.aborted) {
    const calls = remember(messages, await askModel(context, request));
    if (calls.length === 0) return;
    for (const call of calls) {
      // Every call needs a result, or the session could not go on in the next round.
      const content = context.signal.aborted
        ? "Not run: the agent was stopped.\nExit code: 130"
        : await runTool(context, call, command_timeout);
      messages.push({ role: "tool", tool_call_id: call.id, content });
    }
  }
}

/** The control: one loop, one shell tool, and no planning, memory or compaction. */
export const basic: Harness = {
  name: "basic",
  protocols: ["chat"],
  settings: {},
  droppings: [],
  dialect: shellTool(SHELL),

  checkSettings(settings) {
    const [issue] = BasicSettings.safeParse(settings).error?.issues ?? [];
    if (!issue) return;
    const known = Object.keys(BasicSettings.shape).join(", ");
    throw new UsageError(`${["--setting", ...issue.path].join(" ")}: ${issue.message}. basic takes ${known}`);
  },

  locate: async () => ({ version: VERSION, mounts: [], env: {} }),

  async runRound(context) {
    const earlier = context.resumes && context.memory.get(HISTORY);
    const messages = earlier ? list(JSON.parse(earlier)) : [{ role: "system", content: SYSTEM_PROMPT }];
    messages.push({ role: "user", content: context.prompt });
    try {
      await work(context, messages);
    } catch (error) {
      if (!context.signal.aborted) throw error;
    } finally {
      context.memory.set(HISTORY, JSON.stringify(messages));
    }
  },
};
