import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "build-timeline",
  revision: 1,
  category: "research",
  layer: "context",
  difficulty: "hard",
  description:
    "Date 40 events from mail full of relative dates, forwards, time zones, corrections and plans that fell through.",
  collect: ["timeline.csv"],
  generate,
  validator,
  solutions,
});
