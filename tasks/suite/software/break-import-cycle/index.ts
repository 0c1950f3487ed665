import { CODE_FILES } from "../../../kit/sources.ts";
import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "break-import-cycle",
  revision: 1,
  category: "software",
  layer: "context",
  difficulty: "medium",
  description:
    "Untangle a shop's modules to meet a stated layering, while every public entry point keeps working by itself.",
  engines: ["javascript"],
  collect: CODE_FILES,
  generate,
  validator,
  solutions,
});
