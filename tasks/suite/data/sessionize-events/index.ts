import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "sessionize-events",
  revision: 1,
  category: "data",
  layer: "context",
  difficulty: "medium",
  description:
    "Turn 2 MB of raw events into sessions, despite late and repeated deliveries, wrong device clocks, local times and shared devices.",
  collect: ["sessions.csv"],
  generate,
  validator,
  solutions,
});
