import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "backport-fix",
  revision: 1,
  category: "software",
  layer: "tools",
  difficulty: "hard",
  description:
    "Carry a fix and its follow-ups to a release branch that has diverged, without the feature that came with them.",
  engines: ["javascript"],
  collect: [".git/**"],
  generate,
  validator,
  solutions,
});
