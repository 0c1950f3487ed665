import type { RoundContext } from "./harness.ts";

/** Records that a harness gets `withEarlierPrompts` in place of a session. */
export const REPEATS_PROMPTS = { "hb.rounds": "earlier prompts are repeated" };

/** For a harness that cannot continue a session: the round's prompt, after the session's earlier ones. */
export function withEarlierPrompts({ prompt, memory }: Pick<RoundContext, "prompt" | "memory">): string {
  const earlier = memory.get("prompts");
  memory.set("prompts", earlier ? `${earlier}\n\n${prompt}` : prompt);
  return earlier ? `Earlier in this session, you were asked:\n\n${earlier}\n\nThe new message:\n\n${prompt}` : prompt;
}
