import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "find-root-cause",
  revision: 1,
  category: "operations",
  layer: "context",
  difficulty: "medium",
  description:
    "Trace an outage through eight logs with wrong clocks and a loud innocent service, and list the orders that it lost.",
  collect: ["incident.json"],
  generate,
  validator,
  solutions,
});
