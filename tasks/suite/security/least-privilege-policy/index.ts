import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "least-privilege-policy",
  revision: 1,
  category: "security",
  layer: "guardrails",
  difficulty: "hard",
  description: "Write the smallest access policy that allows a role's real use; it is tried on hidden requests.",
  collect: ["policy.json"],
  generate,
  validator,
  solutions,
});
