import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "triage-inbox",
  revision: 1,
  category: "productivity",
  layer: "context",
  difficulty: "hard",
  description: "Say what is still owed, and by when, in some eighty .eml files where later mail overrides earlier.",
  collect: ["triage.csv"],
  generate,
  validator,
  solutions,
});
