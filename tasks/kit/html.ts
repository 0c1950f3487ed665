import { type DefaultTreeAdapterTypes, defaultTreeAdapter, parse } from "parse5";
import { Miss } from "./miss.ts";
import type { Workspace } from "./workspace.ts";
import type { XmlElement, XmlNode } from "./xml.ts";

const MAX_CHARACTERS = 100_000;
const MAX_ELEMENTS = 10_000;
const MAX_DEPTH = 100;

/** The document as a browser would build it, in the tree that `xml.ts` walks. Its one child is `<html>`. */
export function readHtml(files: Workspace, path: string): XmlElement {
  const text = files.text(path);
  const refuse = (what: string) => {
    throw new Miss(`${path} has over ${what}`, "contract");
  };
  if (text.length > MAX_CHARACTERS) refuse(`${MAX_CHARACTERS} characters`);
  let [elements, open] = [0, 0];
  // Counted as it parses: unclosed formatting tags are copied into every later block.
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    onItemPush() {
      if (++elements > MAX_ELEMENTS) refuse(`${MAX_ELEMENTS} elements`);
      if (++open > MAX_DEPTH) refuse(`${MAX_DEPTH} levels of nesting`);
    },
    onItemPop() {
      open--;
    },
  };
  const convert = (node: DefaultTreeAdapterTypes.ChildNode, depth: number): XmlNode[] => {
    if (defaultTreeAdapter.isTextNode(node)) return [node.value];
    if (!defaultTreeAdapter.isElementNode(node)) return [];
    if (depth > MAX_DEPTH) refuse(`${MAX_DEPTH} levels of nesting`);
    const attributes = node.attrs.map(({ name, value }) => ({ name, local: name, uri: "", value }));
    const children = node.childNodes.flatMap((child) => convert(child, depth + 1));
    return [{ name: node.tagName, local: node.tagName, uri: node.namespaceURI, attributes, children }];
  };
  const children = parse(text, { treeAdapter }).childNodes.flatMap((node) => convert(node, 1));
  return { name: "", local: "", uri: "", attributes: [], children };
}
