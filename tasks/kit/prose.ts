import type { Random } from "./random.ts";

/** Puts values into a template's `{name}` places. */
export const fill = (template: string, values: Record<string, string | number>): string =>
  template.replace(/\{(\w+)\}/g, (_, name: string) => {
    if (values[name] === undefined) throw new RangeError(`No value for {${name}} in: ${template}`);
    return String(values[name]);
  });

/** One of several wordings, filled in. */
export const phrase = (random: Random, templates: readonly string[], values: Record<string, string | number> = {}) =>
  capitalise(fill(random.pick(templates), values));

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Breaks lines at spaces, as a mail program or a scanner would. */
export const wrap = (text: string, width = 76): string =>
  text.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}) `, "g"), "$1\n");

/** `1234567` as `1,234,567`. */
export const groupDigits = (whole: number, separator = ","): string =>
  String(whole).replace(/\B(?=(\d{3})+$)/g, separator);

/** Each kind as many times as its count says, in a random order: every trap is there on every seed. */
export const deal = <Kind extends string>(random: Random, counts: Record<Kind, number>): Kind[] =>
  random.shuffle((Object.keys(counts) as Kind[]).flatMap((kind) => Array<Kind>(counts[kind]).fill(kind)));

/** A source of ids such as `DOC-4817` that never repeat, and whose order says nothing. */
export function idSource(random: Random, prefix: string, digits = 4): () => string {
  const count = 9 * 10 ** (digits - 1);
  const used = new Set<number>();
  return () => {
    if (used.size === count) throw new RangeError(`All ${count} ids are used`);
    let number = random.int(0, count - 1);
    while (used.has(number)) number = (number + 1) % count;
    used.add(number);
    return `${prefix}${count / 9 + number}`;
  };
}

/** The item at `index`, counting round again past the end. */
export const nth = <Item>(items: readonly Item[], index: number): Item => items[index % items.length] as Item;
