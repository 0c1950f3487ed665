import { expect, test } from "vitest";
import { instancePlaying } from "../../test/support/model-clients.ts";
import { completion, REAL_KEY, says, startProvider, status } from "../../test/support/proxy.ts";
import { Failure } from "../errors.ts";
import { shellTool } from "../harnesses/dialects.ts";
import { startScriptedModel } from "../scripted/server.ts";
import { preflight } from "./preflight.ts";

const refusal = (code, message) => status(code, { error: { message } });

test.each(["chat", "responses", "anthropic", "gemini"])("a server that speaks %s passes", async (protocol) => {
  const model = await startScriptedModel({
    name: "idle",
    instance: instancePlaying([[]]),
    seed: "",
    dialect: shellTool("sh"),
  });
  await expect(preflight(model.upstream, protocol).finally(model.close)).resolves.toBeUndefined();
});

test.each([
  [refusal(401, `Incorrect key ${REAL_KEY}`), /401: Incorrect key \[REDACTED\]\nCheck the API key/],
  [refusal(402, "Empty"), /credit/],
  [refusal(404, "No such model"), /No such model\nCheck the model's name \(m\)/],
  [refusal(503, "Busy"), /try again later/],
  [status(301, ""), /redirects/],
  [(response) => response.end("<html>"), /not in the Chat Completions protocol/],
  [{ error: { message: "No endpoints" } }, /with an error: No endpoints/],
  [(response) => response.destroy(), /Cannot reach http:\/\/127.0.0.1:\d+: socket hang up/],
])("the cause is named: %#", async (answer, message) => {
  const { upstream } = await startProvider(answer);
  const error = await preflight(upstream, "chat").catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Failure);
  expect(error.message).toMatch(message);
});

test("a model that refuses max_tokens is asked again", async () => {
  const { upstream, requests } = await startProvider(
    refusal(400, "Use 'max_completion_tokens'"),
    completion(says("OK")),
  );
  await preflight(upstream, "chat");
  expect(JSON.parse(requests[1].text)).toMatchObject({ max_completion_tokens: 16 });
});

test("a protocol that the provider lacks is named", async () => {
  const { upstream } = await startProvider({});
  const checked = preflight({ ...upstream, baseUrls: { chat: upstream.baseUrls.chat } }, "gemini");
  await expect(checked).rejects.toThrow("speaks Gemini, but custom speaks only Chat Completions");
});
