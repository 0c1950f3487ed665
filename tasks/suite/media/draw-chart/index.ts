import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "draw-chart",
  revision: 1,
  category: "media",
  layer: "tools",
  difficulty: "medium",
  description:
    "Draw a stacked SVG chart of gains and losses to a style guide, from a ledger with restatements and a change of unit.",
  collect: ["report/*"],
  generate,
  validator,
  solutions,
});
