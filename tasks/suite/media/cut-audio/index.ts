import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "cut-audio",
  revision: 1,
  category: "media",
  layer: "tools",
  difficulty: "hard",
  description:
    "Cut, level and join WAV takes in five encodings into a phone system's chimes, from a cue sheet and a long log of client notes.",
  collect: ["out/*.wav"],
  generate,
  validator,
  solutions,
});
