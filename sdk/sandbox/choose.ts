import { UsageError } from "../errors.ts";
import { noSandbox } from "./none.ts";
import type { Sandbox } from "./sandbox.ts";

/** This system's sandbox, once it has been seen to start, or what the user can do about its absence. */
export async function findSandbox(): Promise<Sandbox | { unavailable: string }> {
  return { unavailable: "No sandbox was found." };
}

/** The sandbox that `--sandbox` names. Throws when it cannot start here. */
export async function sandboxNamed(name: string): Promise<Sandbox> {
  if (name === "none") return noSandbox;
  throw new UsageError(`There is no sandbox "${name}".`);
}
