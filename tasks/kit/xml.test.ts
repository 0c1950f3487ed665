import { expect, test } from "vitest";
import { Workspace } from "./workspace.ts";
import { attributeOf, childrenOf, descendantsOf, escapeXml, parseXml, relationshipsOf, textOf } from "./xml.ts";

test("keeps order and mixed text, and resolves namespaces whatever the prefix", () => {
  const root = parseXml(
    '<a xmlns="urn:a" xmlns:x="urn:b">1<x:b x:k="n" k="p">2<b/></x:b><!-- c -->&#51;<![CDATA[<4>]]><b/></a>',
    "a.xml",
  );
  expect(textOf(root)).toBe("123<4>");
  expect(descendantsOf(root, "b").map((element) => element.uri)).toEqual(["urn:b", "urn:a", "urn:a"]);
  const [inner] = childrenOf(root, "b", "urn:b");
  expect([attributeOf(inner, "k"), attributeOf(inner, "k", "urn:b")]).toEqual(["p", "n"]);
});

test("reads back escaped text", () => {
  const text = `<a href="x">&amp; 'y'`;
  const root = parseXml(`<a k="${escapeXml(text)}">${escapeXml(text)}</a>`, "a.xml");
  expect([textOf(root), attributeOf(root, "k")]).toEqual([text, text]);
});

test.each([
  ["", /not well-formed/],
  ["<a><b></a>", /not well-formed XML: 1:10/],
  ["<x:a/>", /unbound namespace prefix/],
  ['<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>', /undefined entity/],
  ["<a>".repeat(101), /nests over 100/],
  [`<a>${"<b/>".repeat(200_000)}</a>`, /over 200000 nodes/],
])("refuses bad XML with a miss (%#)", (text, reason) => {
  expect(() => parseXml(text, "a.xml")).toThrow(
    expect.objectContaining({ name: "Miss", message: expect.stringMatching(reason) }),
  );
});

test("resolves relative and absolute relationships", () => {
  const links =
    '<Relationships><Relationship Id="1" Type="x/image" Target="../media/a.png"/><Relationship Id="2" Type="x/slide" Target="/ppt/b.xml"/></Relationships>';
  const parts = Workspace.of({ "ppt/slides/_rels/s.xml.rels": links });
  expect([...relationshipsOf(parts, "ppt/slides/s.xml").values()]).toEqual([
    { type: "image", path: "ppt/media/a.png" },
    { type: "slide", path: "ppt/b.xml" },
  ]);
});
