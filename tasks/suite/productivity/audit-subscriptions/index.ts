import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "audit-subscriptions",
  revision: 1,
  category: "productivity",
  layer: "tools",
  difficulty: "medium",
  description:
    "Find the subscriptions in 18 months of statements, through price rises, changed names and a change of account.",
  collect: ["subscriptions.csv"],
  generate,
  validator,
  solutions,
});
