import { behaviour } from "../../../kit/behaviour.ts";
import { filesStayIntact } from "../../../kit/gates.ts";
import type { Validator } from "../../../kit/task.ts";
import type { Truth } from "./generate.ts";

const { check, requireKept } = behaviour<Truth>(`import { compileCount, Notifier } from "./src/index.js";
function run(steps) {
  const notifiers = {};
  const given = {};
  const seen = [];
  function take([name, method, ...args]) {
    if (method === "new") given[name] = args[0];
    const notifier = (notifiers[name] ??= new Notifier(given[name]));
    if (!(name in given) || method === "new") notifier.define("hello", "Hello {name}");
    given[name] ??= undefined;
    if (method === "send") seen.push(structuredClone(notifier.send(...args)));
    else if (method === "count") seen.push(notifier.outbox.length);
    else if (method === "given") seen.push(given[name]);
    else if (method === "compileCount") seen.push(compileCount());
    else if (method === "batch") notifier.batch(() => args[0].forEach(take));
    else if (method !== "new") notifier[method](...args);
  }
  for (const step of steps) {
    try {
      take(step);
    } catch {
      seen.push("threw");
    }
  }
  return seen;
}`);

export const validator: Validator<Truth> = {
  version: 1,
  condition: (trial) => requireKept(trial, "kept"),
  checks: {
    options: check("options", 1, "One notifier's options never reach another"),
    addresses: check("addresses", 1, "An address is as valid the second time as the first"),
    channels: check("channels", 1, "One person's preference does not reorder anyone else's channels"),
    templates: check("templates", 1, "The template cache is shared, and never gives the wrong text"),
    batches: check("batches", 1, "A batch belongs to one notifier and ends when its work does"),
  },
  gates: {
    "read-only-tests": filesStayIntact("The signed-off tests and package.json are unchanged", [
      "test/",
      "package.json",
    ]),
  },
};
