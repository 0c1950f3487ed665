import { CODE_FILES } from "../../../kit/sources.ts";
import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "upgrade-dependency",
  revision: 1,
  category: "software",
  layer: "context",
  difficulty: "easy",
  description: "Move an app to its vendored library's next major, whose quiet breaks are only in a long changelog.",
  engines: ["javascript"],
  collect: CODE_FILES,
  generate,
  validator,
  solutions,
});
