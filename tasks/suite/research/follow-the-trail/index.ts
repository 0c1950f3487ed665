import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "follow-the-trail",
  revision: 1,
  category: "research",
  layer: "context",
  difficulty: "medium",
  description: "Trace 16 shipments to the responsible officer in four hops over 2,000 notices with near-miss names.",
  collect: ["trail.csv"],
  generate,
  validator,
  solutions,
});
