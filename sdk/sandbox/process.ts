import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { constants } from "node:os";
import { PassThrough } from "node:stream";
import { messageOf } from "../errors.ts";
import { withoutInherited } from "./descriptors.ts";
import type { CellProcess } from "./sandbox.ts";

/** What a shell gives for a program that it cannot start. */
const CANNOT_START = 127;

/** Quotes text so that a shell reads it as one word. */
export const shellWord = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

/** Sends a signal to a process, or with a negative id to a group, that may just have ended. */
export function signalIfAlive(id: number, signal: NodeJS.Signals): void {
  try {
    process.kill(id, signal);
  } catch {
    // It is gone, which is all that callers want.
  }
}

export interface HostProcess extends CellProcess {
  signal(name: NodeJS.Signals): void;
  isRunning(): boolean;
}

/** Starts a program in a session of its own, so that it has no terminal and its children can be ended with it. */
export function startProcess(
  [program = "", ...args]: readonly string[],
  options: { cwd?: string; env: Record<string, string> },
): HostProcess {
  const stdio = withoutInherited(["pipe", "pipe", "pipe"]);
  const child = spawn(program, args, { ...options, stdio, detached: true }) as ChildProcessWithoutNullStreams;
  let running = true;
  const exited = new Promise<number>((resolve) => {
    child.on("error", (error) => {
      child.stderr.unshift(`Cannot start ${program}: ${error.message}\n`);
      resolve(CANNOT_START);
    });
    child.on("exit", (code, signal) => {
      running = false;
      resolve(code ?? 128 + (signal ? constants.signals[signal] : 0));
    });
  });
  const { stdin, stdout, stderr } = child;
  // A program need not read its input.
  stdin.on("error", () => {});
  const signal = (name: NodeJS.Signals) => {
    // Once it has ended, its id may be someone else's.
    if (running && child.pid) signalIfAlive(-child.pid, name);
  };
  return { stdin, stdout, stderr, exited, signal, isRunning: () => running, kill: () => signal("SIGKILL") };
}

/** Stands for a process that starts a moment later. */
export function pendingProcess(starting: Promise<CellProcess>): CellProcess {
  const [stdin, stdout, stderr] = [new PassThrough(), new PassThrough(), new PassThrough()];
  const exited = starting.then(
    (child) => {
      stdin.pipe(child.stdin);
      child.stdout.pipe(stdout);
      child.stderr.pipe(stderr);
      return child.exited;
    },
    (error: unknown) => {
      stdout.end();
      stderr.end(messageOf(error));
      return CANNOT_START;
    },
  );
  const kill = () => void starting.then((child) => child.kill()).catch(() => {});
  return { stdin, stdout, stderr, exited, kill };
}
