import type { ScriptedTurn } from "../harnesses/harness.ts";
import type { Protocol } from "../proxy/types.ts";
import { type Fields, jsonText } from "../proxy/wire/loose.ts";

export interface Answer {
  id: string;
  model: string;
  turn: ScriptedTurn;
  inputTokens: number;
  outputTokens: number;
}

/** One answer in one protocol, both as a body and as a stream's events. */
interface Speech {
  body: Fields;
  events: (Fields | "[DONE]")[];
}

const now = (): number => Math.floor(Date.now() / 1000);
const asObject = (input: Fields | string): Fields => (typeof input === "string" ? { input } : input);

function chat({ id, model, turn, inputTokens, outputTokens }: Answer, wantsUsage: boolean): Speech {
  const head = { id: `chatcmpl-${id}`, created: now(), model };
  const usage = {
    prompt_tokens: inputTokens,
    completion_tokens: outputTokens,
    total_tokens: inputTokens + outputTokens,
  };
  const calls =
    "tool" in turn
      ? [{ id: `call_${id}`, type: "function", function: { name: turn.tool, arguments: jsonText(turn.input) } }]
      : undefined;
  const message = { role: "assistant", content: "text" in turn ? turn.text : null, tool_calls: calls };
  const delta = { ...message, tool_calls: calls?.map((call, index) => ({ index, ...call })) };
  const finish_reason = calls ? "tool_calls" : "stop";
  const chunk = { ...head, object: "chat.completion.chunk" };
  return {
    body: { ...head, object: "chat.completion", choices: [{ index: 0, message, finish_reason }], usage },
    events: [
      { ...chunk, choices: [{ index: 0, delta, finish_reason: null }] },
      { ...chunk, choices: [{ index: 0, delta: {}, finish_reason }] },
      ...(wantsUsage ? [{ ...chunk, choices: [], usage }] : []),
      "[DONE]",
    ],
  };
}

/** An output item, what of it is empty when it starts, and the events that fill it. */
function responseItem(id: string, turn: ScriptedTurn): { item: Fields; blank: Fields; filling: Fields[] } {
  if ("text" in turn) {
    const part = { type: "output_text", text: turn.text, annotations: [] };
    const filling = [
      { type: "response.content_part.added", part: { ...part, text: "" } },
      { type: "response.output_text.delta", delta: turn.text, logprobs: [] },
      { type: "response.output_text.done", text: turn.text, logprobs: [] },
      { type: "response.content_part.done", part },
    ].map((event) => ({ ...event, content_index: 0 }));
    return {
      item: { type: "message", id: `msg_${id}`, role: "assistant", content: [part] },
      blank: { content: [] },
      filling,
    };
  }
  const [type, field, prefix] =
    typeof turn.input === "string" ? ["custom_tool_call", "input", "ctc"] : ["function_call", "arguments", "fc"];
  const input = jsonText(turn.input);
  return {
    item: { type, id: `${prefix}_${id}`, call_id: `call_${id}`, name: turn.tool, [field]: input },
    blank: { [field]: "" },
    filling: [
      { type: `response.${type}_${field}.delta`, delta: input },
      { type: `response.${type}_${field}.done`, [field]: input },
    ],
  };
}

function responses({ id, model, turn, inputTokens, outputTokens }: Answer): Speech {
  const { item, blank, filling } = responseItem(id, turn);
  const head = { id: `resp_${id}`, object: "response", created_at: now(), model };
  const done = { ...item, status: "completed" };
  const usage = {
    input_tokens: inputTokens,
    input_tokens_details: { cached_tokens: 0 },
    output_tokens: outputTokens,
    output_tokens_details: { reasoning_tokens: 0 },
    total_tokens: inputTokens + outputTokens,
  };
  const body = { ...head, status: "completed", output: [done], usage };
  const events = [
    { type: "response.created", response: { ...head, status: "in_progress", output: [] } },
    { type: "response.output_item.added", output_index: 0, item: { ...item, ...blank, status: "in_progress" } },
    ...filling.map((event) => ({ ...event, output_index: 0, item_id: item.id })),
    { type: "response.output_item.done", output_index: 0, item: done },
    { type: "response.completed", response: body },
  ];
  return { body, events: events.map((event, sequence_number) => ({ ...event, sequence_number })) };
}

function anthropic({ id, model, turn, inputTokens, outputTokens }: Answer): Speech {
  const head = { id: `msg_${id}`, type: "message", role: "assistant", model, stop_sequence: null };
  const usage = { input_tokens: inputTokens, output_tokens: outputTokens };
  const [block, blank, delta] =
    "text" in turn
      ? [{ type: "text", text: turn.text }, { text: "" }, { type: "text_delta", text: turn.text }]
      : [
          { type: "tool_use", id: `toolu_${id}`, name: turn.tool, input: asObject(turn.input) },
          { input: {} },
          { type: "input_json_delta", partial_json: jsonText(asObject(turn.input)) },
        ];
  const stop_reason = "text" in turn ? "end_turn" : "tool_use";
  return {
    body: { ...head, content: [block], stop_reason, usage },
    events: [
      {
        type: "message_start",
        message: { ...head, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
      },
      { type: "content_block_start", index: 0, content_block: { ...block, ...blank } },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage },
      { type: "message_stop" },
    ],
  };
}

function gemini({ id, model, turn, inputTokens, outputTokens }: Answer): Speech {
  const part =
    "text" in turn
      ? { text: turn.text }
      : { functionCall: { id: `call_${id}`, name: turn.tool, args: asObject(turn.input) } };
  const body = {
    candidates: [{ index: 0, content: { role: "model", parts: [part] }, finishReason: "STOP" }],
    usageMetadata: {
      promptTokenCount: inputTokens,
      candidatesTokenCount: outputTokens,
      totalTokenCount: inputTokens + outputTokens,
    },
    modelVersion: model,
    responseId: id,
  };
  return { body, events: [body] };
}

export const SPEECH: Record<Protocol, (answer: Answer, wantsUsage: boolean) => Speech> = {
  chat,
  responses,
  anthropic,
  gemini,
};

/** Events that have a type are named by it, as Responses and Anthropic clients expect. */
export function toServerSentEvent(event: Fields | "[DONE]"): string {
  const name = event !== "[DONE]" && event.type ? `event: ${event.type}\n` : "";
  return `${name}data: ${jsonText(event)}\n\n`;
}
