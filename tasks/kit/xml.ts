import { readZip } from "@hb/schemas/zip";
import { SaxesParser } from "saxes";
import { Miss, parsing } from "./miss.ts";
import { Workspace } from "./workspace.ts";

const MAX_DEPTH = 100;
/** Elements, attributes and runs of text in one document. */
const MAX_NODES = 200_000;
const PACKAGE_LIMITS = { files: 1_000, unpackedBytes: 12 << 20 };

export interface XmlElement {
  /** As written: `w:p`. */
  name: string;
  /** Without its prefix: `p`. */
  local: string;
  /** The namespace's URI, or "". */
  uri: string;
  attributes: { name: string; local: string; uri: string; value: string }[];
  /** Elements and text in document order. Comments and processing instructions are left out. */
  children: XmlNode[];
}
export type XmlNode = XmlElement | string;

/** The root of a well-formed document. Entities that a DTD declares are never expanded. */
export function parseXml(text: string, path: string): XmlElement {
  const document: XmlElement = { name: "", local: "", uri: "", attributes: [], children: [] };
  const open = [document];
  let nodes = 0;
  const count = () => {
    if (++nodes > MAX_NODES) throw new Miss(`${path} has over ${MAX_NODES} nodes`, "contract");
  };
  const add = (node: XmlNode) => {
    count();
    open.at(-1)?.children.push(node);
  };

  const parser = new SaxesParser({ xmlns: true });
  parser.on("error", (error) => {
    throw new Miss(`${path} is not well-formed XML: ${error.message.slice(0, 200)}`, "contract");
  });
  parser.on("attribute", count);
  parser.on("text", add);
  parser.on("cdata", add);
  parser.on("opentag", ({ name, local, uri, attributes }) => {
    if (open.length > MAX_DEPTH) throw new Miss(`${path} nests over ${MAX_DEPTH} levels deep`, "contract");
    const element = { name, local, uri, attributes: Object.values(attributes), children: [] };
    add(element);
    open.push(element);
  });
  parser.on("closetag", () => open.pop());
  parsing(path, "XML", () => parser.write(text).close());

  const [root] = childrenOf(document);
  if (!root) throw new Miss(`${path} holds no XML element`, "contract");
  return root;
}

export const readXml = (files: Workspace, path: string): XmlElement => parseXml(files.text(path), path);

const isNamed = (node: XmlNode, local?: string, uri?: string): node is XmlElement =>
  typeof node !== "string" && (local ?? node.local) === node.local && (uri ?? node.uri) === node.uri;

/** Child elements in order, narrowed to a local name and a namespace where those are given. */
export const childrenOf = (parent: XmlElement | undefined, local?: string, uri?: string): XmlElement[] =>
  parent?.children.filter((node) => isNamed(node, local, uri)) ?? [];

/** Elements at any depth below `parent`, in document order. */
export function descendantsOf(parent: XmlElement | undefined, local?: string, uri?: string): XmlElement[] {
  const found: XmlElement[] = [];
  const visit = (element: XmlElement) => {
    if (isNamed(element, local, uri)) found.push(element);
    childrenOf(element).forEach(visit);
  };
  childrenOf(parent).forEach(visit);
  return found;
}

/** An attribute that is written with no prefix is in no namespace, which is the default here. */
export const attributeOf = (element: XmlElement | undefined, local: string, uri = ""): string | undefined =>
  element?.attributes.find((attribute) => attribute.local === local && attribute.uri === uri)?.value;

/** All of the text inside, untrimmed. */
export const textOf = (node: XmlNode | undefined): string =>
  typeof node === "string" ? node : (node?.children.map(textOf).join("") ?? "");

/** Text that is safe between tags and in a double-quoted attribute. */
export const escapeXml = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");

/** The parts of a zip-based document (xlsx, docx, pptx, EPUB), to be read like any other files. */
export const openPackage = (files: Workspace, path: string): Workspace =>
  Workspace.of(Object.fromEntries(parsing(path, "zip", () => readZip(files.bytes(path), path, PACKAGE_LIMITS))));

export const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** What a part of an Office document refers to, by id. `part` is "" for the package itself. */
export function relationshipsOf(parts: Workspace, part: string): Map<string, { type: string; path: string }> {
  const folder = part.slice(0, part.lastIndexOf("/") + 1);
  const list = readXml(parts, `${folder}_rels/${part.slice(folder.length)}.rels`);
  return new Map(
    childrenOf(list, "Relationship").map((link) => {
      const target = attributeOf(link, "Target") ?? "";
      const steps: string[] = [];
      for (const step of (target.startsWith("/") ? target : folder + target).split("/")) {
        if (step === "..") steps.pop();
        else if (step !== "" && step !== ".") steps.push(step);
      }
      const path = attributeOf(link, "TargetMode") === "External" ? target : steps.join("/");
      return [attributeOf(link, "Id") ?? "", { type: attributeOf(link, "Type")?.split("/").at(-1) ?? "", path }];
    }),
  );
}
