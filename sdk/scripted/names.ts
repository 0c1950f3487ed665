import { UsageError } from "../errors.ts";

export const SCRIPTED_NAMES = ["reference", "idle", "sloppy"] as const;
export type ScriptedName = (typeof SCRIPTED_NAMES)[number];

/** The name in `scripted/NAME`, or null for any other model. */
export function scriptedName(model: string): ScriptedName | null {
  if (!model.startsWith("scripted/")) return null;
  const name = SCRIPTED_NAMES.find((known) => model === `scripted/${known}`);
  if (name) return name;
  const known = SCRIPTED_NAMES.map((each) => `scripted/${each}`).join(", ");
  throw new UsageError(`There is no model ${model}. The scripted models are ${known}`);
}
