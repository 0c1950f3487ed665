import { expect, test } from "vitest";
import { compileMessage, PLURAL_RULES } from "./icu.ts";

test.each(Object.entries(PLURAL_RULES))("the plural rule of %s agrees with Intl", (language, rule) => {
  const counts = [...Array(1000).keys()];
  const rules = new Intl.PluralRules(language);
  expect(counts.map(rule)).toEqual(counts.map((count) => rules.select(count)));
});

test("an apostrophe before a brace quotes it, unless it is doubled", () => {
  const shown = (message) => compileMessage(message, "key", "fr")(new Map([["x", "A"]]));
  expect(shown("l'espace '{x}'")).toBe("l'espace {x}");
  expect(shown("l'espace ''{x}''")).toBe("l'espace 'A'");
});
