import { Readable, Writable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import * as acp from "@agentclientprotocol/sdk";
import type { Settings } from "@hb/schemas/configuration";
import { messageOf } from "../errors.ts";
import { keepEnds, lastOutput } from "../sandbox/run.ts";
import { type CommandOptions, commandHarness, roundVariables } from "./command.ts";
import type { Harness, RoundContext } from "./harness.ts";
import { crash, explainAbsence } from "./launch.ts";
import { withEarlierPrompts } from "./recap.ts";

/** How long an agent gets to save its session once its input is closed. */
const FAREWELL_MS = 3_000;
/** A program that does not speak the protocol would otherwise wait out every trial's whole budget. */
const GREETING_SECONDS = 120;

const { agent: AGENT, client: CLIENT } = acp.methods;

function allow({ options }: acp.RequestPermissionRequest): acp.RequestPermissionResponse {
  const option =
    options.find(({ kind }) => kind === "allow_once") ?? options.find(({ kind }) => kind === "allow_always");
  return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
}

async function converse(agent: acp.ClientContext, context: RoundContext, options: Settings): Promise<void> {
  // No file or terminal capability is offered, so the agent uses its own tools, inside the sandbox.
  const { agentCapabilities } = await Promise.race([
    agent.request(AGENT.initialize, { protocolVersion: acp.PROTOCOL_VERSION }),
    setTimeout(GREETING_SECONDS * 1000, null, { ref: false }).then(() => {
      throw new Error(`it did not answer "initialize" in ${GREETING_SECONDS} seconds`);
    }),
  ]);
  const place: acp.NewSessionRequest = { cwd: context.cell.folders.workspace, mcpServers: [] };
  const canLoad = agentCapabilities?.loadSession === true;
  const earlier = canLoad ? context.memory.get("acp session") : undefined;
  if (earlier) await agent.request(AGENT.session.load, { ...place, sessionId: earlier });
  const { sessionId } = earlier ? { sessionId: earlier } : await agent.request(AGENT.session.new, place);
  context.memory.set("acp session", sessionId);

  for (const [configId, value] of Object.entries(options)) {
    const choice = typeof value === "boolean" ? { type: "boolean" as const, value } : { value: String(value) };
    await agent.request(AGENT.session.setConfigOption, { sessionId, configId, ...choice }).catch((error: unknown) => {
      throw new Error(`it refused --setting ${configId}: ${messageOf(error)}`);
    });
  }
  const text = canLoad ? context.prompt : withEarlierPrompts(context);
  await agent.request(AGENT.session.prompt, { sessionId, prompt: [{ type: "text", text }] });
}

/** Plays one round with an Agent Client Protocol agent. `options` are set as the session's config options. */
export async function runAcpRound(
  context: RoundContext,
  argv: readonly string[],
  { env, options = {} }: { env?: Record<string, string>; options?: Settings },
): Promise<void> {
  const child = context.cell.spawn(argv, env);
  const stderr = keepEnds(child.stderr);
  const kill = () => child.kill();
  context.signal.addEventListener("abort", kill);
  const stream = acp.ndJsonStream(
    Writable.toWeb(child.stdin),
    Readable.toWeb(child.stdout) as ReadableStream<Uint8Array>,
  );
  // A child in the background can hold the pipe open after the agent is gone.
  const gone = child.exited.then(async (code) => {
    await lastOutput(child.stdout, child.stderr);
    throw new Error(`it exited with code ${code}`);
  });
  const conversation = acp
    .client({ name: "hb-submit" })
    .onRequest(CLIENT.session.requestPermission, ({ params }) => allow(params))
    .onNotification(CLIENT.session.update, () => {})
    .connectWith(stream, (agent) => converse(agent, context, options));
  try {
    await Promise.race([conversation, gone]);
    child.stdin.end();
    await Promise.race([child.exited, setTimeout(FAREWELL_MS, null, { ref: false })]);
  } catch (error) {
    if (context.signal.aborted) return;
    await lastOutput(child.stderr);
    const data = error instanceof acp.RequestError && error.data ? ` ${JSON.stringify(error.data)}` : "";
    throw crash(`The ACP agent failed (${messageOf(error)}${data})`, explainAbsence(stderr()));
  } finally {
    context.signal.removeEventListener("abort", kill);
    kill();
  }
}

/** Any agent that speaks the Agent Client Protocol on its standard input and output. */
export const acpHarness = ({ name = "acp", ...options }: CommandOptions): Harness => ({
  ...commandHarness({ name, ...options }),
  settings: { "hb.driver": "acp" },
  runRound: (context) =>
    runAcpRound(context, ["/bin/sh", "-c", options.command], {
      env: roundVariables(context),
      options: context.settings,
    }),
});
