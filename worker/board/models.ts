import type { ModelPrice } from "@hb/schemas/acts";
import { type Configuration, isCalibration } from "@hb/schemas/configuration";
import type { Board } from "../context.ts";
import { models } from "../db/schema.ts";

/** Routers put a vendor in front of a model's name, as in `anthropic/claude-x`. */
const bareName = (name: string): string => name.toLowerCase().split("/").findLast(Boolean) ?? name;

/** Providers answer with the dated snapshot behind a name. */
const familyOf = (name: string): string =>
  bareName(name)
    .replace(/[-@](latest|\d{4}-\d\d-\d\d|\d{8}|\d{3,4})$/, "")
    .replace(/[^a-z0-9]/g, "");

export const isSameModel = (named: string, served: string): boolean => familyOf(named) === familyOf(served);

/** Gives a configuration's model its id on this board, and its price. */
export type ModelTable = (configuration: Configuration) => { id: string; price: ModelPrice | null };

export async function loadModels({ db }: Board): Promise<ModelTable> {
  const known = await db.select().from(models);
  const byName = new Map(known.flatMap((model) => [model.id, ...model.aliases].map((name) => [name, model] as const)));
  return (configuration) => {
    const { provider, name } = configuration.model;
    const ownNames = isCalibration(configuration)
      ? [`scripted/${bareName(name)}`]
      : [`${provider}/${name}`, name, bareName(name)];
    const found = ownNames.map((own) => byName.get(own.toLowerCase())).find(Boolean);
    return found ?? { id: ownNames.at(-1) ?? name, price: null };
  };
}
