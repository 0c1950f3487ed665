/**
 * Runs the agent's JavaScript in metered QuickJS. The agent's code shares the engine with the driver and can change
 * anything there, so send in only inputs, never the expected results, and compare what comes out on the host.
 */
import { parseJson } from "@hb/schemas/json";
import { JSException, type JSValueHandle, QuickJS } from "quickjs-wasi";
import { z } from "zod";
import type { Engines } from "../engines/engines.ts";
import { Gauge } from "../engines/gauge.ts";
import { DRIVER_NAME, moduleSources } from "./guest/modules.ts";
import { RUNTIME } from "./guest/runtime.ts";
import { Miss, parsing } from "./miss.ts";
import type { Workspace } from "./workspace.ts";

/** For the prompt of every task that runs the agent's JavaScript. */
export const ENGINE_NOTE =
  "The code will be checked in a small JavaScript engine rather than in Node: it has ES2023, ES modules imported by " +
  "relative path, console, timers, structuredClone and the basics of node:test (no mocks) and node:assert, with 32 MB " +
  "of memory and a few hundred nested calls, but no other Node or web API (so no node:util, process, Buffer, URL, " +
  "URLSearchParams, TextEncoder, crypto, fetch, Intl or locale rules).";

/** About a fifth of a second. */
const DEFAULT_FUEL = 50_000_000;
/** About 1,000 JavaScript frames, and half of what the smallest host stack was seen to hold. */
const MAX_DEPTH = 110_000;
const MEMORY_BYTES = 32 * 2 ** 20;
const STACK_BYTES = 256 * 2 ** 10;
const MAX_RESULT_LENGTH = 2 * 2 ** 20;
const FUEL_PER_HOST_CALL = 1_000;
const FUEL_PER_ANSWER = 50_000;
const START_OF_TIME_MS = 1_700_000_000_000;

/** A `Trial` is one. */
export interface Sandbox {
  files: Workspace;
  engines: Engines;
}

export interface Program<Shape> {
  /** An ES module at the workspace's root. Its default export takes the input and gives JSON, or a promise of it. */
  driver: string;
  input?: unknown;
  output: Shape;
  fuel?: number;
  /** The driver's second argument, for a service whose state must be out of the guest's reach. Text in, text out. */
  answer?: (question: string) => string;
}

export interface Run<Value> {
  value: Value;
  /** The same in every runtime, for one build of the engine. */
  fuel: number;
  /** Rejected promises that nothing had handled when the driver finished. Node would have crashed on one. */
  unhandledRejections: number;
  /** For each module that was loaded, the modules that it imported, statically or not. */
  imports: Map<string, Set<string>>;
}

/** Runs a driver in a fresh engine. Throws a `Miss` if the code throws, passes a limit or never finishes. */
export async function runJavaScript<Shape extends z.ZodType>(
  sandbox: Sandbox,
  { driver, input = null, output, fuel = DEFAULT_FUEL, answer = () => "" }: Program<Shape>,
): Promise<Run<z.output<Shape>>> {
  const guest = await startGuest(sandbox, { driver, fuel, answer });
  let outcome: string;
  try {
    outcome = guest.run(JSON.stringify(input));
  } catch (error) {
    throw explain(error, guest.gauge, fuel);
  }
  if (!outcome.startsWith("gave ")) throw guest.state.refusal ?? new Miss(`The code ${outcome}`);
  const what = "The code's result";
  return {
    value: parsing(what, "JSON", () => parseJson(output, outcome.slice("gave ".length), what)),
    fuel: guest.gauge.fuelUsed,
    unhandledRejections: guest.state.unhandledRejections,
    imports: guest.imports,
  };
}

/** A host's RangeError stays one: where its stack ends differs between runtimes, so it cannot be a verdict. */
function explain(error: unknown, gauge: Gauge, fuel: number): unknown {
  if (error instanceof RangeError) return error;
  if (gauge.exceeded === "fuel") return new Miss(`The code did not finish within ${fuel / 1e6} million steps`);
  if (gauge.exceeded === "depth") return new Miss("The code nests calls or data too deeply");
  if (error instanceof JSException) return new Miss("The code ran out of memory, or threw where nothing can catch it");
  return error instanceof WebAssembly.RuntimeError ? new Miss("The code crashed the engine") : error;
}

type Setup = Required<Pick<Program<unknown>, "driver" | "fuel" | "answer">>;

async function startGuest({ files, engines }: Sandbox, { driver, fuel, answer }: Setup) {
  const state = { elapsedMs: 0, unhandledRejections: 0, refusal: undefined as unknown };
  const modules = await moduleSources(files, driver);

  /** Charges for a call from the engine to the host, and keeps the host's errors and their stacks out of the guest. */
  const serving =
    (work: (...names: string[]) => string) =>
    (...names: string[]) => {
      gauge.spend(FUEL_PER_HOST_CALL + names.join().length);
      try {
        return work(...names);
      } catch (error) {
        if (!state.refusal || !(error instanceof Miss)) state.refusal = error;
        throw Object.assign(new Error("The host refused"), { stack: "" });
      }
    };

  const vm = await QuickJS.create({
    wasm: engines.javascript,
    memoryLimit: MEMORY_BYTES,
    maxStackSize: STACK_BYTES,
    timezoneOffset: 0,
    moduleLoader: { normalize: serving(modules.normalize), load: serving(modules.load) },
    onUnhandledRejection(_promise, _reason, isNowHandled) {
      state.unhandledRejections += isNowHandled ? -1 : 1;
    },
    wasi: (memory) => ({
      clock_time_get(_clock: number, _precision: bigint, at: number) {
        const nanoseconds = BigInt(START_OF_TIME_MS + state.elapsedMs) * 1_000_000n;
        new DataView(memory.buffer).setBigUint64(at, nanoseconds, true);
        return 0;
      },
      random_get(at: number, length: number) {
        new Uint8Array(memory.buffer, at, length).fill(7);
        return 0;
      },
    }),
  });
  const controls = vm.evalCode(RUNTIME, "runtime");
  const [start, poll, fire] = [controls.getProp("start"), controls.getProp("poll"), controls.getProp("fire")];
  const call = (control: JSValueHandle, ...args: JSValueHandle[]) => vm.callFunction(control, vm.undefined, ...args);
  const gauge = new Gauge(vm._getExports(), { fuel, depth: MAX_DEPTH });

  function askHost(question: string): string {
    gauge.spend(FUEL_PER_ANSWER);
    return answer(question);
  }

  function run(input: string): string {
    const ask = vm.newFunction("ask", (question) => vm.newString(serving(askHost)(question.toString())));
    call(start, vm.newString(DRIVER_NAME), vm.newString(input), ask);
    for (;;) {
      vm.executePendingJobs();
      if (state.refusal && !(state.refusal instanceof Miss)) throw state.refusal;
      const status = call(poll);
      if (status.isString) return status.length > MAX_RESULT_LENGTH ? "made too large a result" : status.toString();
      const due = status.isNumber ? status.toNumber() : Number.NaN;
      if (!Number.isSafeInteger(due)) return "waits for a promise that never settles";
      state.elapsedMs = due;
      status.dispose();
      gauge.spend(FUEL_PER_HOST_CALL);
      call(fire).dispose();
    }
  }
  return { run, gauge, state, imports: modules.imports };
}

const TEST_DRIVER = `import { runAll } from "node:test";
export default async ({ path, stopsAtFailure }) => {
  await import("./" + path);
  return runAll({ stopsAtFailure });
};`;

const TestResults = z.array(z.object({ name: z.string(), error: z.string().nullable() }));
export type TestResult = z.infer<typeof TestResults>[number];

interface TestOptions {
  fuel?: number;
  stopsAtFailure?: boolean;
}

/** Runs one `node:test` file. The code under test can forge these results, so they are never credit by themselves. */
export const runTestFile = async (
  sandbox: Sandbox,
  path: string,
  { fuel, stopsAtFailure }: TestOptions = {},
): Promise<TestResult[]> =>
  (await runJavaScript(sandbox, { driver: TEST_DRIVER, input: { path, stopsAtFailure }, output: TestResults, fuel }))
    .value;
