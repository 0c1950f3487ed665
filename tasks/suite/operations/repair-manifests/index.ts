import { defineTask } from "../../../kit/task.ts";
import { generate, type Truth } from "./generate.ts";
import { solutions } from "./solutions.ts";
import { validator } from "./validator.ts";

export default defineTask<Truth>({
  id: "repair-manifests",
  revision: 1,
  category: "operations",
  layer: "tools",
  difficulty: "hard",
  description:
    "Repair selectors, ports, probes and sizing across a Kubernetes base and two overlays whose versions' needs lie in long release notes.",
  collect: ["k8s/**"],
  generate,
  validator,
  solutions,
});
