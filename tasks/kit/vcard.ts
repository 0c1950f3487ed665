import ICAL from "ical.js";
import { Miss, parsing } from "./miss.ts";
import type { Workspace } from "./workspace.ts";

const MAX_LENGTH = 500_000;

/** Text as a property's value. */
export const escapeValue = (text: string): string => text.replace(/[\\,;]/g, "\\$&").replaceAll("\n", "\\n");

/** One card from whole content lines, since each exporter has its own way of writing those. 2.1 does not fold them. */
export function toVcard(version: "2.1" | "3.0" | "4.0", lines: readonly string[]): string {
  const written = lines.map((line) => (version === "2.1" ? line : ICAL.helpers.foldline(line)));
  return ["BEGIN:VCARD", `VERSION:${version}`, ...written, "END:VCARD", ""].join("\n").replace(/\r?\n/g, "\r\n");
}

/** Each property's values, by its name in lower case and without a group. Parts of a value are joined by `;`. */
export type Card = Map<string, string[]>;

function cardOf(component: ICAL.Component): Card {
  const card: Card = new Map();
  for (const property of component.getAllProperties()) {
    const [name, , , ...values] = property.toJSON();
    const known = card.get(name) ?? [];
    // The library leaves a semicolon escaped in a value that has no parts.
    known.push(values.flat().join(";").replaceAll("\\;", ";").trim());
    card.set(name, known);
  }
  return card;
}

/** The cards of a vCard 3.0 or 4.0 file. */
export function readVcards(files: Workspace, path: string): Card[] {
  const text = files.text(path);
  if (text.length > MAX_LENGTH) throw new Miss(`${path} is over ${MAX_LENGTH} characters`, "contract");
  return parsing(path, "vCard 3.0 or 4.0", () => {
    const parsed = ICAL.parse(text);
    // One card comes back bare, and several in a list.
    const components = (typeof parsed[0] === "string" ? [parsed] : parsed).map(
      (card: unknown[]) => new ICAL.Component(card),
    ) as ICAL.Component[];
    if (components.some(({ name }) => name !== "vcard")) throw new Miss(`${path} holds more than vCards`, "contract");
    return components.map(cardOf);
  });
}
