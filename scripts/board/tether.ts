import { type ChildProcess, spawn } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";

/** A shell waits on a pipe that closes when this process ends, however it ends, and then stops the runtime. */
function tether(message: unknown): void {
  const child = (message as { process: ChildProcess }).process;
  child.once("spawn", () => {
    if (!child.spawnfile.endsWith("workerd")) return;
    const guard = spawn("sh", ["-c", 'read -r _; kill -9 "$0"', String(child.pid)], {
      stdio: ["pipe", "ignore", "ignore"],
    });
    child.once("exit", () => guard.kill("SIGKILL"));
  });
}

/** After a kill -9 of this process, a runtime that `start` began would live on, and keep the port and the database. */
export async function tethered<Value>(start: () => Promise<Value>): Promise<Value> {
  // Miniflare does not give out its runtime's process.
  subscribe("child_process", tether);
  try {
    return await start();
  } finally {
    unsubscribe("child_process", tether);
  }
}
