import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "tune-alerts",
  revision: 1,
  category: "operations",
  layer: "tools",
  difficulty: "medium",
  description:
    "Write alert rules that page in time for real incidents and never for noise; they are tried on a week that the agent has not seen.",
  collect: ["alerts.yaml"],
  generate,
  validator,
  solutions,
});
