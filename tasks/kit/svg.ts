import { declarationsOf } from "./css.ts";
import { toNumber } from "./judge.ts";
import { Miss } from "./miss.ts";
import type { Workspace } from "./workspace.ts";
import { attributeOf, childrenOf, readXml, type XmlElement } from "./xml.ts";

export const SVG = "http://www.w3.org/2000/svg";
const MAX_SHAPES = 5_000;

/** An element that is drawn, with what it inherits from the groups around it. */
export interface Shape {
  element: XmlElement;
  fill: string;
  stroke: string;
  /** The sum of the translations. NaN under any other transform. */
  offset: { x: number; y: number };
}

export function readSvg(files: Workspace, path: string): XmlElement {
  const root = readXml(files, path);
  if (root.local !== "svg" || root.uri !== SVG)
    throw new Miss(`The root of ${path} is not <svg> in the SVG namespace`, "contract");
  return root;
}

function translationOf(element: XmlElement): number[] {
  const transform = attributeOf(element, "transform")?.trim() || "translate(0)";
  const values = /^translate ?\(([^()]*)\)$/.exec(transform)?.[1];
  return values === undefined
    ? [Number.NaN, Number.NaN]
    : values
        .trim()
        .split(/[\s,]+/)
        .map(toNumber);
}

/** What is drawn directly or inside `<g>`, styled by attributes. Style sheets and `<use>` are not followed. */
export function shapesOf(root: XmlElement, path: string): Shape[] {
  let count = 0;
  const visit = (element: XmlElement, parent: Omit<Shape, "element">): Shape[] => {
    if (++count > MAX_SHAPES) throw new Miss(`${path} has over ${MAX_SHAPES} shapes`, "contract");
    const inline = attributeOf(element, "style");
    const style = inline ? declarationsOf(inline, path, "declarationList") : [];
    const own = (name: string) =>
      style.findLast(({ property }) => property === name)?.value ?? attributeOf(element, name);
    if (own("display") === "none" || own("visibility") === "hidden" || toNumber(own("opacity")) === 0) return [];
    const [x = 0, y = 0] = translationOf(element);
    const offset = { x: parent.offset.x + x, y: parent.offset.y + y };
    const shape = { element, fill: own("fill") ?? parent.fill, stroke: own("stroke") ?? parent.stroke, offset };
    const isGroup = element === root || element.local === "g";
    return isGroup ? childrenOf(element, undefined, SVG).flatMap((child) => visit(child, shape)) : [shape];
  };
  return visit(root, { fill: "black", stroke: "none", offset: { x: 0, y: 0 } });
}

/** A length in user units. Coordinates (`x`, `y1`, ...) are moved to where they are drawn. */
export function lengthOf({ element, offset }: Shape, name: string): number {
  const axis = name.charAt(0);
  return (
    toNumber((attributeOf(element, name) ?? "0").replace(/px$/, "")) + (axis === "x" || axis === "y" ? offset[axis] : 0)
  );
}
