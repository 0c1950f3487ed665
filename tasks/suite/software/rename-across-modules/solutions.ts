import type { Sources } from "../../../kit/behaviour.ts";
import { writeSources } from "../../../kit/sources.ts";
import type { Instance, Script, Solutions } from "../../../kit/task.ts";
import type { Truth } from "./generate.ts";
import type { Kind } from "./handlers.ts";

const writing = (sources: Sources): Script => [["cat README.md && grep -rn release src", ...writeSources(sources)]];

const overlooking =
  (...kinds: Kind[]) =>
  ({ truth }: Instance<Truth>): Script => {
    const missed = kinds.flatMap((kind) => truth.changes[kind]);
    return writing(Object.fromEntries(Object.entries(truth.solution).filter(([path]) => !missed.includes(path))));
  };

const rewriting =
  (rewrite: (text: string, name: string) => string) =>
  ({ truth }: Instance<Truth>): Script =>
    writing(
      Object.fromEntries(
        Object.entries(truth.solution).map(([path, text]) => [path, rewrite(text, truth.names[truth.target])]),
      ),
    );

export const solutions: Solutions<Truth> = {
  reference: overlooking(),
  alternative: rewriting((text, name) =>
    text
      .replace(/\(resource\.\w+ \?\? resource\.\w+\)\.call\(resource, id\)/, "resource.releaseAll([id])")
      .replaceAll(`.${name}(`, `["${name}"](`),
  ),
  mistakes: {
    "renames-only-calls": {
      mode: "evidence",
      loses: ["strings", "computed", "shared"],
      script: overlooking("strings", "computed", "shared"),
    },
    "follows-only-the-search": { mode: "evidence", loses: ["computed"], script: overlooking("computed") },
    "renames-the-journal-too": {
      mode: "contract",
      loses: ["calls", "strings", "computed", "shared", "records"],
      script: rewriting((text, name) => text.replace('.release", id', `.${name}", id`)),
    },
  },
};
