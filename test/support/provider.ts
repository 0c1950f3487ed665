import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const says = (content) => ({ role: "assistant", content });

export const runs = (command) => ({
  role: "assistant",
  content: null,
  tool_calls: [
    { id: crypto.randomUUID(), type: "function", function: { name: "shell", arguments: JSON.stringify({ command }) } },
  ],
});

/**
 * A scripted Chat Completions server. `answer` gets each request that offers tools, and gives a message or a
 * `{status, error}`. The preflight call, which offers none, goes to `probe`. Every answer uses 1,000 + 100 tokens.
 */
export async function startProvider(answer, probe = () => says("OK")) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push({ body, authorization: request.headers.authorization });
    const { status, error, ...message } = await (body.tools ? answer(body) : probe(body));
    response.writeHead(status ?? 200, { "content-type": "application/json", "retry-after": "0" });
    const choice = { index: 0, message, finish_reason: message.tool_calls ? "tool_calls" : "stop" };
    const usage = { prompt_tokens: 1000, completion_tokens: 100, total_tokens: 1100 };
    response.end(
      JSON.stringify(error ? { error: { message: error } } : { id: "x", model: body.model, choices: [choice], usage }),
    );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  return { requests, flags: ["--harness", "basic", "--model", "test-model", "--base-url", url] };
}
