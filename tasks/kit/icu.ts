import { type MessageFormatElement, parse, TYPE } from "@formatjs/icu-messageformat-parser";
import { Miss, parsing } from "./miss.ts";

const MAX_CHARACTERS = 2_000;
const MAX_BRACES = 60;

/** CLDR's cardinal categories for whole numbers under a million. `Intl` would vary with the runtime. */
export const PLURAL_RULES = {
  pl(count: number) {
    const [units, tens] = [count % 10, count % 100];
    if (count === 1) return "one";
    return units >= 2 && units <= 4 && (tens < 12 || tens > 14) ? "few" : "many";
  },
  cs(count: number) {
    if (count === 1) return "one";
    return count >= 2 && count <= 4 ? "few" : "other";
  },
  fr: (count: number) => (count < 2 ? "one" : "other"),
};
export type Language = keyof typeof PLURAL_RULES;

/** Parses an ICU message of text, arguments and plurals once, to be shown with any values. */
export function compileMessage(message: string, name: string, language: Language) {
  if (message.length > MAX_CHARACTERS || message.split("{").length > MAX_BRACES)
    throw new Miss(`${name} is too long`, "contract");
  const elements = parsing(name, "ICU MessageFormat", () => parse(message, { ignoreTag: true }));
  return (values: ReadonlyMap<string, string | number>): string => {
    const format = (list: MessageFormatElement[], pound: number): string =>
      list
        .map((element) => {
          if (element.type === TYPE.literal) return element.value;
          if (element.type === TYPE.pound) return String(pound);
          const value = values.get(element.value);
          if (value === undefined) throw new Miss(`${name} has an argument that the app does not pass`, "contract");
          if (element.type !== TYPE.plural) return String(value);
          const { options, offset } = element;
          const count = Number(value) - offset;
          return format(
            (options[`=${value}`] ?? options[PLURAL_RULES[language](count)] ?? options.other)?.value ?? [],
            count,
          );
        })
        .join("");
    return format(elements, Number.NaN);
  };
}
