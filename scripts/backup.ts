/** Saves a board's data to a folder, or restores it from one. */
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { messageOf } from "../sdk/errors.ts";
import { restoreBackup, saveBackup } from "./board/backup.ts";
import { dataFolder, withStores } from "./board/stores.ts";
import { typedPath } from "./board/tools.ts";

try {
  const options = { state: { type: "string" }, remote: { type: "boolean" } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const [verb, folder] = positionals;
  if (!folder || positionals.length > 2 || Boolean(values.state) === Boolean(values.remote)) {
    throw new Error(
      "Name the backup's folder, and either --state DIR for a local board or --remote for the deployed one",
    );
  }
  const state = values.state ? typedPath(values.state) : null;
  if (verb === "save" && state && !existsSync(dataFolder(state))) throw new Error(`There is no board in ${state}`);
  await withStores(state, (stores) => (verb === "save" ? saveBackup : restoreBackup)(stores, typedPath(folder)));
  console.log(verb === "save" ? `Saved to ${folder}` : `Restored from ${folder}`);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
