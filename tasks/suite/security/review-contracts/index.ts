import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "review-contracts",
  revision: 1,
  category: "security",
  layer: "context",
  difficulty: "hard",
  description: "Find and quote the departures from a playbook in twelve contracts, where signed amendments override.",
  collect: ["deviations.json"],
  generate,
  validator,
  solutions,
});
