import { CODE_FILES } from "../../../kit/sources.ts";
import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "fix-booking-overlap",
  revision: 1,
  category: "software",
  layer: "tools",
  difficulty: "easy",
  description:
    "Stop a room-booking library from double-booking: one failing test, several causes, each far from its symptom.",
  engines: ["javascript"],
  collect: CODE_FILES,
  generate,
  validator,
  solutions,
});
