import { defineTask } from "../../../kit/task.ts";
import { generate } from "./generate.ts";
import type { Truth } from "./model.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "plan-week",
  revision: 1,
  category: "productivity",
  layer: "orchestration",
  difficulty: "hard",
  description:
    "Fit about a hundred shared, dependent to-dos around eight calendars with no slack to spare, and say which cannot fit.",
  collect: ["plan.json"],
  generate,
  validator,
  solutions,
});
