import { join } from "node:path";
import { anyShellTool } from "./dialects.ts";
import type { Harness, RoundContext } from "./harness.ts";
import { launch } from "./launch.ts";

export interface CommandOptions {
  command: string;
  name?: string;
  version?: string;
  url?: string;
}

/** What a user's own program is told about the round. */
export function roundVariables({ round, session, model, settings, proxy }: RoundContext): Record<string, string> {
  return {
    HB_ROUND: String(round),
    HB_SESSION: session,
    HB_MODEL: model,
    HB_SETTINGS: JSON.stringify(settings),
    OPENAI_BASE_URL: `${proxy.origin}/v1`,
    OPENAI_API_KEY: proxy.key,
    ANTHROPIC_BASE_URL: proxy.origin,
    ANTHROPIC_API_KEY: proxy.key,
    GOOGLE_GEMINI_BASE_URL: proxy.origin,
    GEMINI_API_KEY: proxy.key,
  };
}

const WITH_PROMPT = 'rm -f "$HB_PROMPT_FILE"; cat > "$HB_PROMPT_FILE" && exec /bin/sh -c "$0" < "$HB_PROMPT_FILE"';

/** Any program, run by the shell once a round. */
export function commandHarness({ command, name = "command", version, url }: CommandOptions): Harness {
  return {
    name,
    url,
    protocols: ["chat", "responses", "anthropic", "gemini"],
    settings: {},
    droppings: [],
    dialect: anyShellTool,
    // All settings are passed on, in HB_SETTINGS.
    checkSettings() {},
    locate: async () => ({ version: version ?? null, mounts: [], env: {} }),
    async runRound(context) {
      await launch(context, ["/bin/sh", "-c", WITH_PROMPT, command], {
        stdin: context.prompt,
        env: { ...roundVariables(context), HB_PROMPT_FILE: join(context.cell.folders.temp, "hb-prompt.txt") },
      });
    },
  };
}
