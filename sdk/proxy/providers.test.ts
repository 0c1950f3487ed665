import { expect, test } from "vitest";
import { UsageError } from "../errors.ts";
import { resolveUpstream } from "./providers.ts";

const env = { OPENAI_API_KEY: "openai-key\r\n", OPENROUTER_API_KEY: "router-key", MINE: "my-key", ODD: "two words" };
const LOCAL = "http://127.0.0.1:9000";

test.each([
  [{ model: "OpenAI/gpt-5" }, { provider: "openai", model: "gpt-5", apiKey: "openai-key" }],
  [{ model: "openrouter/openai/gpt-5" }, { provider: "openrouter", model: "openai/gpt-5", apiKey: "router-key" }],
  [{ model: "ollama/qwen3:8b" }, { provider: "ollama", model: "qwen3:8b", apiKey: null }],
  [{ model: "anthropic/claude", apiKeyEnv: "MINE" }, { apiKey: "my-key" }],
  [
    { model: "Qwen/Qwen3-8B", baseUrl: LOCAL },
    { provider: "custom", model: "Qwen/Qwen3-8B", apiKey: null },
  ],
  [
    { model: "custom/openai/gpt-oss", baseUrl: LOCAL },
    { provider: "custom", model: "openai/gpt-oss", apiKey: null },
  ],
  [
    { model: "openai/gpt-5", baseUrl: LOCAL },
    { provider: "openai", model: "gpt-5", apiKey: "openai-key" },
  ],
  [{ model: "openai/gpt-oss-120b", baseUrl: "https://models.example/v1" }, { apiKey: null }],
])("%j", (choice, expected) => {
  expect(resolveUpstream({ ...choice, env })).toMatchObject(expected);
});

test.each(["", "/", "/v1", "/v1/ ", "/v1/chat/completions", "/v1/messages"])("a base URL that ends in '%s'", (end) => {
  expect(resolveUpstream({ model: "m", baseUrl: LOCAL + end, env }).baseUrls).toEqual({
    chat: `${LOCAL}/v1`,
    responses: `${LOCAL}/v1`,
    anthropic: LOCAL,
    gemini: LOCAL,
  });
});

test.each([
  [{ model: "anthropic/claude" }, "set ANTHROPIC_API_KEY"],
  [{ model: "gpt-5" }, "one of openai, anthropic"],
  [{ model: "constructor/x" }, "no known provider"],
  [{ model: "openai/" }, "names no model"],
  [{ model: "m", baseUrl: "localhost:8080" }, "must start with http://"],
  [{ model: "m", baseUrl: "http://me:hunter2@127.0.0.1" }, "must not hold a password"],
  [{ model: "m", baseUrl: LOCAL, apiKeyEnv: "UNSET" }, "set UNSET"],
  [{ model: "m", baseUrl: LOCAL, apiKeyEnv: "ODD" }, "ODD holds a space"],
  [{ model: "m", baseUrl: LOCAL, apiKeyEnv: "gsk_hunter2" }, "not the key itself"],
])("%j is refused", (choice, message) => {
  const resolve = () => resolveUpstream({ ...choice, env });
  expect(resolve).toThrow(UsageError);
  expect(resolve).toThrow(message);
  expect(resolve).not.toThrow("hunter2");
});
