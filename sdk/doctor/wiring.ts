import { unpackAttempt } from "@hb/schemas/attempt";
import { listSome } from "@hb/tasks/kit/judge";
import { buildInstance } from "@hb/tasks/scoring/instance";
import { runAttempt } from "../runner/attempt.ts";
import { loadEngines } from "../runner/engines.ts";
import { hiddenPaths } from "../runner/hidden.ts";
import type { Agent, Confinement } from "../runner/setup.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { withScratchFolders } from "../sandbox/scratch.ts";
import { type Finding, failed, ok, warning } from "./finding.ts";
import { COPIES, MARKS, probe } from "./probe.ts";

const BUDGET = { requests: 30, seconds: 300 };

/** Keeps a copy of each request body that leaves a cell for the proxy. */
const tapped = (sandbox: Sandbox, bodies: Buffer[][]): Sandbox => ({
  name: sandbox.name,
  open: ({ servers, ...options }) =>
    sandbox.open({
      ...options,
      servers: {
        proxy(request, response) {
          const chunks: Buffer[] = [];
          bodies.push(chunks);
          // Listening any sooner would start the flow before the proxy reads.
          request.once("resume", () => request.on("data", (chunk: Buffer) => chunks.push(chunk)));
          servers.proxy?.(request, response);
        },
      },
    }),
});

function conversationFindings(requests: string[]): Finding[] {
  const says = (...marks: string[]) => requests.some((body) => marks.every((mark) => body.includes(mark)));
  const { firstPrompt, toolResult, secondPrompt } = MARKS;
  const session = () => {
    if (says(secondPrompt, toolResult)) return ok("continues its session in a second round");
    if (says(secondPrompt, firstPrompt))
      return warning("knows the earlier prompts in a second round, but not its own work");
    return warning("forgets the first round in the second, which will cost points on tasks with several rounds");
  };
  return [
    says(firstPrompt) ? ok("gives the model the prompt") : failed("did not give the model the prompt"),
    says(toolResult) ? ok("gives the model its tools' results") : failed("did not give the model a command's output"),
    session(),
  ];
}

/** Plays two scripted rounds through the harness, just as a trial would be run, and says what worked. */
export async function checkWiring(agent: Agent, confinement: Confinement, signal: AbortSignal): Promise<Finding[]> {
  const bodies: Buffer[][] = [];
  const draw = { task: probe, seed: "doctor", repeat: 1 };
  const hidden = await hiddenPaths(agent, confinement);
  const { outcome, detail, archive } = await withScratchFolders((_folders, scratch) =>
    runAttempt(
      {
        agent: { ...agent, model: { scripted: "reference" } },
        confinement: { ...confinement, sandbox: tapped(confinement.sandbox, bodies) },
        scratch,
        hidden,
        price: undefined,
        paused: signal,
        onCost() {},
      },
      { draw, instance: buildInstance(draw, loadEngines()), attempt: 1, budget: BUDGET },
    ),
  );
  if (outcome !== "finished") return [failed(`did not finish (${outcome}): ${detail}`)];

  const { record, trajectory } = unpackAttempt(archive);
  if (!trajectory) {
    return [
      failed(
        "never called the proxy. It must use the address and key in OPENAI_BASE_URL and OPENAI_API_KEY, or their ANTHROPIC_ twins",
      ),
    ];
  }
  const changed = new Set(record.snapshots.flatMap(({ changes }) => changes.map(({ path }) => path)));
  const strays = [...changed].filter((path) => !COPIES.includes(path));
  return [
    ok("starts, and calls the model through the proxy"),
    COPIES.every((path) => changed.has(path))
      ? ok("runs the model's commands in the workspace")
      : failed(
          "did not run the model's commands in the workspace. A scripted model needs a shell tool that takes {command}",
        ),
    // A loop in the SDK's own process sends nothing through the cell.
    ...(bodies.length > 0 ? conversationFindings(bodies.map((chunks) => Buffer.concat(chunks).toString())) : []),
    strays.length === 0
      ? ok("leaves no file of its own that could be graded")
      : warning(`leaves files that would count as the agent's work: ${listSome(strays, 10)}. List them as droppings`),
  ];
}
