import { behaviour } from "../../../kit/behaviour.ts";
import type { Validator } from "../../../kit/task.ts";
import type { Truth } from "./generate.ts";
import { NEW_PATH, newLibrary, OLD_PATH } from "./library.ts";

/** `usedLibrary` is about the cases so far, since an empty input may need no call. */
export const DRIVER = `async function run({ feature, argument }) {
  const module = await import("./src/" + feature + ".js");
  return { result: module[feature](argument), argumentAfterwards: argument, usedLibrary: globalThis.usedLibrary };
}`;

const watched = (library: string): string =>
  library.replace(/function \w\([\w,]*\)\{/g, "$&globalThis.usedLibrary=true;");

const { check } = behaviour<Truth>(DRIVER, ({ truth }) => ({
  [OLD_PATH]: null,
  [NEW_PATH]: watched(newLibrary(truth.changed)),
}));

export const validator: Validator<Truth> = {
  version: 1,
  checks: {
    standings: check("standings", 1, "Standings keep their order on version 4"),
    settings: check("settings", 1, "Settings merge as before on version 4"),
    pages: check("pages", 1, "Pages and their links are as before on version 4"),
    digest: check("digest", 1, "Previews are cut as before on version 4"),
    contacts: check("contacts", 1, "The same contacts are kept on version 4"),
  },
};
