import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "merge-customers",
  revision: 1,
  category: "data",
  layer: "tools",
  difficulty: "hard",
  description:
    "Find the same people across three systems by stated matching rules and hundreds of a steward's case notes, and choose the values that survive.",
  collect: ["customers.csv"],
  generate,
  validator,
  solutions,
});
