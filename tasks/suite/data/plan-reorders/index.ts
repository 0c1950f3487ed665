import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "plan-reorders",
  revision: 1,
  category: "data",
  layer: "tools",
  difficulty: "hard",
  description:
    "Forecast demand by a stated method and place the week's orders, with pack sizes, a long inbox of changes and a budget that runs out.",
  collect: ["plan.csv"],
  generate,
  validator,
  solutions,
});
