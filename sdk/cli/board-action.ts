import type { Act } from "@hb/schemas/acts";
import type { ActResult } from "@hb/schemas/api/board";
import type { Command } from "commander";
import { UsageError } from "../errors.ts";
import { printResult } from "./output.ts";

/** The `--server` of a command, or of the command above it. */
export function serverOf(command: Command): string {
  const { server } = command.optsWithGlobals<{ server?: string }>();
  if (!server) throw new UsageError("Name the board with --server URL, or in HB_SERVER");
  return server;
}

/** The board that a command names, and the key in `HB_HOME`. */
export async function connect(command: Command) {
  const [{ BoardClient }, { loadKey }] = await Promise.all([import("../client/api.ts"), import("../client/keys.ts")]);
  return { client: new BoardClient(serverOf(command)), key: await loadKey() };
}

export const printActResult = (command: Command, result: ActResult): void =>
  printResult(command, result, ({ message }) => message);

/** Signs an act, sends it and prints the board's answer. */
export async function performAct(command: Command, act: Act): Promise<void> {
  const { client, key } = await connect(command);
  printActResult(command, await client.act(act, key));
}
