import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { type State, service } from "./service.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth, State>({
  id: "crawl-wiki",
  revision: 1,
  category: "research",
  layer: "orchestration",
  difficulty: "medium",
  description: "Build a service inventory from a wiki with redirects, dead links, flaky pages and outdated ones.",
  collect: ["services.csv"],
  generate,
  service,
  validator,
  solutions,
});
