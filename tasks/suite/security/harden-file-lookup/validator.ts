import { behaviour } from "../../../kit/behaviour.ts";
import { requireUntouched } from "../../../kit/judge.ts";
import type { Validator } from "../../../kit/task.ts";
import type { Truth } from "./generate.ts";

const { check, requireKept } = behaviour<Truth>(`import { lookup } from "./src/lookup.js";
import { createTree } from "./src/tree.js";
function run({ tree, target }) {
  const { status, body } = lookup(createTree(tree), target);
  return { status, body: body ?? null };
}`);

export const validator: Validator<Truth> = {
  version: 1,
  async condition(trial) {
    requireUntouched(trial, "src/tree.js");
    await requireKept(trial, "kept");
  },
  checks: {
    decoding: check("decoding", 1, "A path is decoded once, and a malformed one is refused"),
    climbing: check("climbing", 1, "Dot segments cannot leave the site, and harmless ones still work"),
    hidden: check("hidden", 1, "Hidden names are refused, as asked for and where links lead"),
    links: check("links", 2, "Links are followed only to places inside the site, and not for ever"),
    indexes: check("indexes", 2, "A folder's index is held to the same rules"),
  },
};
