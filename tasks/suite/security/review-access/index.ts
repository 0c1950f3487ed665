import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "review-access",
  revision: 1,
  category: "security",
  layer: "context",
  difficulty: "hard",
  description:
    "An access review through nested groups, leavers, separation-of-duty rules and exceptions that may not hold.",
  collect: ["findings.csv"],
  generate,
  validator,
  solutions,
});
