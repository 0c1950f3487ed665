import type { Content, Step, ToolCall } from "@hb/schemas/atif";

/** Media are named, and their addresses are never followed. */
export const contentText = (content: Content | null | undefined): string =>
  typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? `[${part.type}]`).join("\n");

/** A lone argument, such as a command, reads best as it is. */
export function argumentText(call: ToolCall): string {
  const given = Object.entries(call.arguments).map(([name, value]) => {
    return { name, text: typeof value === "string" ? value : JSON.stringify(value) };
  });
  return given.map(({ name, text }) => (given.length === 1 ? text : `${name}: ${text}`)).join("\n");
}

export const searchText = (step: Step): string =>
  [
    contentText(step.message),
    step.reasoning_content,
    ...(step.tool_calls ?? []).flatMap((call) => [call.function_name, argumentText(call)]),
    ...(step.observation?.results ?? []).map((result) => contentText(result.content)),
  ]
    .join("\n")
    .toLowerCase();

export const stepAnchor = (id: number): string => `step-${id}`;
