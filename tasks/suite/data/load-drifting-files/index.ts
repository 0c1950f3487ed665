import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "load-drifting-files",
  revision: 1,
  category: "data",
  layer: "context",
  difficulty: "hard",
  description:
    "Load thirty daily files whose columns are renamed, whose scales change unit or weigh the pallet without notice, and some of which were sent twice.",
  collect: ["daily-totals.csv"],
  generate,
  validator,
  solutions,
});
