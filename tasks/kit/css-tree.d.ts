// The parser alone has no published types. The package's main entry loads data through `node:module`.
declare module "css-tree/parser" {
  import type { CssNode, ParseOptions } from "css-tree";
  export default function parse(text: string, options?: ParseOptions): CssNode;
}
