import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { type State, service } from "./service.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth, State>({
  id: "extract-paged-api",
  revision: 1,
  category: "data",
  layer: "orchestration",
  difficulty: "medium",
  description:
    "Extract every order exactly once from an API with expiring cursors, rate limits, degraded pages and rows that change meanwhile.",
  collect: ["orders.csv"],
  generate,
  service,
  validator,
  solutions,
});
