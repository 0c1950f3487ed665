import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "read-across-languages",
  revision: 1,
  category: "research",
  layer: "tools",
  difficulty: "medium",
  description:
    "Extract dates, quantities and totals from German, French and Japanese letters, each with its own formats.",
  collect: ["orders.csv"],
  generate,
  validator,
  solutions,
});
