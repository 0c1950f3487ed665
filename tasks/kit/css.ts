/// <reference path="./css-tree.d.ts" />
import type { CssNode } from "css-tree";
import parseCss from "css-tree/parser";
import { useMode as addMode, formatHex8, modeHsl, modeHwb, modeLrgb, modeRgb, parse, wcagContrast } from "culori/fn";
import { Miss, parsing } from "./miss.ts";

const MAX_CHARACTERS = 50_000;
const MAX_COLOUR_CHARACTERS = 80;

let hasModes = false;
function addModes(): void {
  if (hasModes) return;
  for (const mode of [modeRgb, modeLrgb, modeHsl, modeHwb]) addMode(mode);
  hasModes = true;
}

/** An sRGB colour in any CSS notation as `#rrggbbaa`, or undefined for anything else. */
export function colourOf(text: string | undefined): string | undefined {
  const notation = text?.trim().toLowerCase() ?? "";
  // culori would take `add` or `100` for hex digits.
  if (notation.length > MAX_COLOUR_CHARACTERS || /^[0-9a-f]*$/.test(notation)) return undefined;
  addModes();
  try {
    return formatHex8(parse(notation));
  } catch {
    // It throws on some malformed functions rather than declining them.
    return undefined;
  }
}

/** The WCAG 2 ratio of two opaque colours, from 1 to 21. */
export function contrast(a: string, b: string): number {
  addModes();
  return wcagContrast(a, b);
}

export interface Declaration {
  /** The selector, after those of the rules around it. Empty in a `style` attribute. */
  selector: string;
  property: string;
  value: string;
}

/** Every declaration in order. As in a browser, what is malformed is passed over. */
export function declarationsOf(
  css: string,
  path: string,
  context: "stylesheet" | "declarationList" = "stylesheet",
): Declaration[] {
  if (css.length > MAX_CHARACTERS) throw new Miss(`${path} has over ${MAX_CHARACTERS} characters of CSS`, "contract");
  const raw = (node: CssNode | null) => (node?.type === "Raw" ? node.value.replace(/\s+/g, " ").trim() : "");
  const visit = (node: CssNode, selector: string): Declaration[] => {
    if (node.type === "Declaration") {
      return [
        {
          selector,
          property: node.property.toLowerCase(),
          value: raw(node.value) + (node.important ? " !important" : ""),
        },
      ];
    }
    if (node.type === "Rule" || node.type === "Atrule") {
      const prelude = (node.type === "Atrule" ? `@${node.name} ` : "") + raw(node.prelude);
      return node.block ? visit(node.block, `${selector} ${prelude}`.trim().slice(0, 500)) : [];
    }
    const hasChildren = node.type === "StyleSheet" || node.type === "Block" || node.type === "DeclarationList";
    return hasChildren ? node.children.toArray().flatMap((child) => visit(child, selector)) : [];
  };
  if (css.split("{").length > 500) throw new Miss(`${path} has over 500 CSS blocks`, "contract");
  const options = { context, parseValue: false, parseRulePrelude: false, parseAtrulePrelude: false };
  return parsing(path, "CSS", () => visit(parseCss(css, options), ""));
}
