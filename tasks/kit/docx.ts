import { encodeText } from "@hb/schemas/bytes";
import { writeZip } from "@hb/schemas/zip";
import { Miss } from "./miss.ts";
import type { Workspace } from "./workspace.ts";
import {
  attributeOf,
  childrenOf,
  escapeXml,
  openPackage,
  RELATIONSHIPS,
  readXml,
  relationshipsOf,
  textOf,
  type XmlElement,
} from "./xml.ts";

const WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
const PACKAGE = "http://schemas.openxmlformats.org/package/2006";
const CONTENT = "application/vnd.openxmlformats-officedocument.wordprocessingml";

/** A stretch of text in one format. `\n` is a line break and `\t` a tab. */
export interface Run {
  text: string;
  bold?: boolean;
}
export type Paragraph = Run[];

export interface WordDocument {
  header: Paragraph[];
  /** When read, the paragraphs of tables stand among the others. */
  body: Paragraph[];
  footer: Paragraph[];
}

export const paragraphText = (paragraph: Paragraph): string => paragraph.map((run) => run.text).join("");

const MARKS = new Map([
  ["br", "\n"],
  ["cr", "\n"],
  ["tab", "\t"],
  ["noBreakHyphen", "-"],
]);

function runOf(run: XmlElement): Run {
  // Word shows a raw line end inside <w:t> as a space.
  const textIn = (child: XmlElement) =>
    child.local === "t" ? textOf(child).replaceAll("\n", " ") : (MARKS.get(child.local) ?? "");
  const [bold] = childrenOf(childrenOf(run, "rPr")[0], "b");
  return {
    text: childrenOf(run, undefined, WORD).map(textIn).join(""),
    bold: bold !== undefined && !["0", "false", "off"].includes(attributeOf(bold, "val", WORD) ?? ""),
  };
}

/** Does not look inside what it finds, so that nesting cannot multiply the text. */
const outermost = (parent: XmlElement, local: string): XmlElement[] =>
  childrenOf(parent).flatMap((child) =>
    child.local === local && child.uri === WORD ? [child] : outermost(child, local),
  );

const paragraphsOf = (root: XmlElement): Paragraph[] =>
  outermost(root, "p").map((paragraph) => outermost(paragraph, "r").map(runOf));

/** The text of a document with its direct bold, whichever program saved it. */
export function readDocx(files: Workspace, path: string): WordDocument {
  const parts = openPackage(files, path);
  const main = [...relationshipsOf(parts, "").values()].find(({ type }) => type === "officeDocument")?.path;
  if (!main || !parts.has("[Content_Types].xml")) throw new Miss(`${path} holds no Word document`, "contract");
  const hasLinks = parts.has(main.replace(/[^/]+$/, "_rels/$&.rels"));
  const links = hasLinks ? [...relationshipsOf(parts, main).values()] : [];
  const linked = (wanted: string) =>
    [...new Set(links.filter(({ type }) => type === wanted).map((link) => link.path))].flatMap((part) =>
      paragraphsOf(readXml(parts, part)),
    );
  return { header: linked("header"), body: paragraphsOf(readXml(parts, main)), footer: linked("footer") };
}

function runXml({ text, bold }: Run): string {
  const content = text.split(/([\n\t])/).map((piece) => {
    if (piece === "\n") return "<w:br/>";
    return piece === "\t" ? "<w:tab/>" : piece && `<w:t xml:space="preserve">${escapeXml(piece)}</w:t>`;
  });
  return `<w:r>${bold ? "<w:rPr><w:b/></w:rPr>" : ""}${content.join("")}</w:r>`;
}

const paragraphsXml = (paragraphs: readonly Paragraph[]): string =>
  paragraphs.map((runs) => `<w:p><w:pPr><w:spacing w:after="160"/></w:pPr>${runs.map(runXml).join("")}</w:p>`).join("");

/** The same document gives the same bytes. */
export function writeDocx({ header, body, footer }: WordDocument): Uint8Array {
  const names = `xmlns:w="${WORD}" xmlns:r="${RELATIONSHIPS}"`;
  const links = (...targets: [type: string, path: string][]) =>
    `<Relationships xmlns="${PACKAGE}/relationships">${targets.map(([type, path]) => `<Relationship Id="${type}" Type="${RELATIONSHIPS}/${type}" Target="${path}"/>`).join("")}</Relationships>`;
  const types = Object.entries({ document: "document.main", header1: "header", footer1: "footer" }).map(
    ([part, type]) => `<Override PartName="/word/${part}.xml" ContentType="${CONTENT}.${type}+xml"/>`,
  );
  const section = `<w:sectPr><w:headerReference w:type="default" r:id="header"/><w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="11906" w:h="16838"/></w:sectPr>`;
  const parts = {
    "[Content_Types].xml": `<Types xmlns="${PACKAGE}/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${types.join("")}</Types>`,
    "_rels/.rels": links(["officeDocument", "word/document.xml"]),
    "word/_rels/document.xml.rels": links(["header", "header1.xml"], ["footer", "footer1.xml"]),
    "word/document.xml": `<w:document ${names}><w:body>${paragraphsXml(body)}${section}</w:body></w:document>`,
    "word/header1.xml": `<w:hdr ${names}>${paragraphsXml(header)}</w:hdr>`,
    "word/footer1.xml": `<w:ftr ${names}>${paragraphsXml(footer)}</w:ftr>`,
  };
  const declared = (xml: string) => encodeText(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${xml}`);
  return writeZip(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, declared(xml)])));
}
