import { spawn } from "node:child_process";
import { constants } from "node:os";
import type { CellProcess } from "./sandbox.ts";

/** What a shell gives for a program that it cannot start. */
const CANNOT_START = 127;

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
}

/** Starts a program in a session of its own, so that it has no terminal and its children can be ended with it. */
export function startProcess(
  [program = "", ...args]: readonly string[],
  options: { cwd?: string; env: Record<string, string> },
): HostProcess {
  const child = spawn(program, args, { ...options, detached: true });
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
  // A program need not read its input.
  child.stdin.on("error", () => {});
  const signal = (name: NodeJS.Signals) => {
    // Once it has ended, its id may be someone else's.
    if (running && child.pid) signalIfAlive(-child.pid, name);
  };
  return {
    stdin: child.stdin,
    stdout: child.stdout,
    stderr: child.stderr,
    exited,
    signal,
    kill: () => signal("SIGKILL"),
  };
}
