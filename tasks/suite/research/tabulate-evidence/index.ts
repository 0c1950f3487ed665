import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "tabulate-evidence",
  revision: 1,
  category: "research",
  layer: "tools",
  difficulty: "hard",
  description:
    "Extract and pool 120 trial reports across units and measures of spread, with rescinded notices and double publications.",
  collect: ["evidence.csv", "pooled.json"],
  generate,
  validator,
  solutions,
});
