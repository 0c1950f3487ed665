import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "bisect-regression",
  revision: 1,
  category: "software",
  layer: "orchestration",
  difficulty: "medium",
  description:
    "Find which of some 60 commits caused two regressions, through stretches that do not run or fail for another reason, and fix both.",
  engines: ["javascript"],
  collect: ["regressions.json", "src/**"],
  generate,
  validator,
  solutions,
});
