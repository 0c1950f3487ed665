import { execFileSync } from "node:child_process";

/** Some process on this machine has exactly this command line. */
export const isRunning = (command) =>
  execFileSync("ps", ["-A", "-o", "args="], { encoding: "utf8", maxBuffer: 2 ** 26 })
    .split("\n")
    .some((line) => line.trim() === command);
