import { parseShape } from "@hb/schemas/json";
import { describeSize } from "@hb/schemas/limits";
import { Composer, CST, Lexer, Parser, stringify } from "yaml";
import type { z } from "zod";
import { Miss, parsing } from "./miss.ts";
import type { Workspace } from "./workspace.ts";

const MAX_BYTES = 128 * 1024;
const MAX_DEPTH = 64;
const MAX_ALIASES = 200;
/** In one file, once its aliases are followed. */
const MAX_VALUES = 50_000;

/** YAML documents, with no folded lines and no aliases. */
export const toYaml = (...documents: unknown[]): string =>
  documents.map((value) => stringify(value, { lineWidth: 0, aliasDuplicateObjects: false })).join("---\n");

/** Watches the parser's own stack, since the composer after it recurses as deeply as the text nests. */
function* boundedTokens(text: string, path: string): Generator<CST.Token> {
  const parser = new Parser();
  let aliases = 0;
  for (const lexeme of new Lexer().lex(text)) {
    if (CST.tokenType(lexeme) === "alias" && ++aliases > MAX_ALIASES) {
      throw new Miss(`${path} has over ${MAX_ALIASES} aliases`, "contract");
    }
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_DEPTH) throw new Miss(`${path} nests over ${MAX_DEPTH} levels deep`, "contract");
  }
  yield* parser.end();
}

/** Aliases can make a value circular, or far larger than its text. */
function requireFinite(documents: unknown[], path: string): void {
  let count = 0;
  for (let level = documents, depth = 0; level.length > 0; depth++) {
    level = level.flatMap((value) => {
      const inside = typeof value === "object" && value !== null ? Object.values(value) : [];
      count += inside.length;
      if (count > MAX_VALUES || depth > MAX_DEPTH) throw new Miss(`${path} expands too far`, "contract");
      return inside;
    });
  }
}

/** Each document of a YAML 1.2 file that is not empty. Merge keys work, and a repeated key is an error. */
export function readYamlDocuments<Shape extends z.ZodType>(
  files: Workspace,
  path: string,
  shape: Shape,
): z.output<Shape>[] {
  const text = files.text(path);
  if (text.length > MAX_BYTES) throw new Miss(`${path} is over ${describeSize(MAX_BYTES)}`, "contract");
  return parsing(path, "YAML", () => {
    const composer = new Composer({ merge: true, stringKeys: true, logLevel: "silent" });
    const values = Array.from(composer.compose(boundedTokens(text, path)), (document): unknown => {
      const [error] = document.errors;
      if (!error) return document.toJS({ maxAliasCount: MAX_ALIASES });
      const line = text.slice(0, error.pos[0]).split("\n").length;
      throw new Miss(`${path} is not valid YAML at line ${line} (${error.code})`, "contract");
    });
    requireFinite(values, path);
    return values.filter((value) => value !== null).map((value) => parseShape(shape, value, path));
  });
}

export function readYaml<Shape extends z.ZodType>(files: Workspace, path: string, shape: Shape): z.output<Shape> {
  const documents = readYamlDocuments(files, path, shape);
  if (documents.length !== 1) throw new Miss(`${path} holds ${documents.length} YAML documents, not one`, "contract");
  return documents[0] as z.output<Shape>;
}
