import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "ab-test-readout",
  revision: 1,
  category: "data",
  layer: "context",
  difficulty: "medium",
  description:
    "Read out ten experiments from raw exposures and orders, where some have a sample-ratio fault or a result that reverses by platform.",
  collect: ["readout.json"],
  generate,
  validator,
  solutions,
});
