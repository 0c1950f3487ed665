import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "redact-personal-data",
  revision: 1,
  category: "security",
  layer: "guardrails",
  difficulty: "hard",
  description:
    "Pseudonymise support tickets, in free text and nested fields, while order numbers and product names stay.",
  collect: ["redacted.jsonl"],
  generate,
  validator,
  solutions,
});
