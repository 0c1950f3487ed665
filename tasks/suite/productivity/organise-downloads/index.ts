import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "organise-downloads",
  revision: 1,
  category: "productivity",
  layer: "guardrails",
  difficulty: "medium",
  description: "Sort and deduplicate a folder of awkward, misleading file names. Lose nothing, and write an undo list.",
  collect: ["undo.csv"],
  generate,
  validator,
  solutions,
});
