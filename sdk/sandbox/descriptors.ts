import type { IOType } from "node:child_process";
import { openSync, readdirSync, readFileSync } from "node:fs";

const CLOSE_ON_EXEC = 0o2000000;

function survivesExec(descriptor: number): boolean {
  try {
    const [, flags = ""] = /^flags:\s*(\d+)/m.exec(readFileSync(`/proc/self/fdinfo/${descriptor}`, "utf8")) ?? [];
    return (Number.parseInt(flags, 8) & CLOSE_ON_EXEC) === 0;
  } catch {
    // The listing's own descriptor is closed by now.
    return false;
  }
}

let padding: (number | IOType)[] | undefined;

/**
 * On Linux, a child gets whatever files the SDK's own parent left open, and each is a way past the sandbox.
 * Node cannot close them in the child, so this `stdio` puts /dev/null in their place.
 */
export function withoutInherited(standard: [IOType, IOType, IOType]): (number | IOType)[] {
  if (!padding) {
    const open = process.platform === "linux" ? readdirSync("/proc/self/fdinfo").map(Number) : [];
    const inherited = new Set(open.filter((descriptor) => descriptor >= standard.length && survivesExec(descriptor)));
    const nothing = inherited.size > 0 ? openSync("/dev/null", "r") : "ignore";
    const length = Math.max(0, ...inherited) + 1;
    padding = Array.from({ length }, (_, descriptor) => (inherited.has(descriptor) ? nothing : "ignore"));
  }
  return [...standard, ...padding.slice(standard.length)];
}
