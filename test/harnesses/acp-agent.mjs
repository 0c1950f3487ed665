// An ACP agent for tests. It asks leave to work, and logs in the workspace what it was told.
import { appendFileSync } from "node:fs";
import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";

const { agent, client } = acp.methods;
const log = (entry) => appendFileSync("log.jsonl", `${JSON.stringify(entry)}\n`);
const options = [
  { optionId: "no", name: "No", kind: "reject_once" },
  { optionId: "yes", name: "Yes", kind: "allow_once" },
];

acp
  .agent({ name: "test" })
  .onRequest(agent.initialize, () => ({
    protocolVersion: acp.PROTOCOL_VERSION,
    agentCapabilities: { loadSession: process.argv.includes("--loads") },
  }))
  .onRequest(agent.session.new, () => ({ sessionId: "the-session" }))
  .onRequest(agent.session.load, ({ params }) => log({ loaded: params.sessionId }) ?? {})
  .onRequest(agent.session.setConfigOption, ({ params: { configId, value } }) => {
    if (configId !== "effort") throw acp.RequestError.invalidParams();
    log({ effort: value });
    return { configOptions: [] };
  })
  .onRequest(agent.session.prompt, async ({ params: { sessionId, prompt }, client: peer }) => {
    const toolCall = { toolCallId: "1" };
    const { outcome } = await peer.request(client.session.requestPermission, { sessionId, toolCall, options });
    log({ prompt: prompt[0].text, leave: outcome.optionId });
    return { stopReason: "end_turn" };
  })
  .connect(acp.ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
