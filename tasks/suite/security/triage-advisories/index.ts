import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "triage-advisories",
  revision: 1,
  category: "security",
  layer: "context",
  difficulty: "hard",
  description: "Decide which of ninety advisories apply, by version range, later corrections and actual use.",
  collect: ["triage.csv"],
  generate,
  validator,
  solutions,
});
