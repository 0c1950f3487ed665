import { defineTask } from "../../../kit/task.ts";
import { generate } from "./generate.ts";
import type { Truth } from "./model.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "plan-trip",
  revision: 1,
  category: "productivity",
  layer: "orchestration",
  difficulty: "hard",
  description:
    "The cheapest allowed itinerary for ten travellers, under travel rules and hundreds of notices that refer to each other.",
  collect: ["itineraries.json"],
  generate,
  validator,
  solutions,
});
