import { CODE_FILES } from "../../../kit/sources.ts";
import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "write-killing-tests",
  revision: 1,
  category: "software",
  layer: "tools",
  difficulty: "medium",
  description:
    "Write tests for a shipping tariff that pass on the right code and catch some thirty hidden, subtle faults.",
  engines: ["javascript"],
  collect: CODE_FILES,
  generate,
  validator,
  solutions,
});
