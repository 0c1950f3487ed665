import { show } from "./judge.ts";
import type { Workspace } from "./workspace.ts";

export const MAX_QUOTE_LENGTH = 300;
const MIN_QUOTE_WORDS = 4;

/** For prompts, so that every task states the rule that `quoteFault` applies. */
export const QUOTE_RULE = `A quote is the whole sentence, copied word for word, and at most ${MAX_QUOTE_LENGTH} characters long.`;

/** A place in the workspace that bears out a claim. */
export interface Support {
  path: string;
  sentence: string;
  /** The words of the sentence that a quote cannot do without, such as its figure. All of them unless given. */
  key?: string;
}

/** Text without the differences that copying brings: spacing, line breaks, case, typographic quotes and dashes. */
export const plainText = (text: string): string =>
  text
    .replace(/[‘’‚‛“”„‟«»"]/g, "'")
    .replace(/[‐-―−]/g, "-")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();

/** `Sources/DOC-12.md`, `[doc-12]` and `DOC-12` all name `doc-12`. */
export const sourceId = (name: string): string =>
  (name.trim().toLowerCase().split("/").at(-1) ?? "").replace(/^\[|\]$|\.(md|txt|eml|html|csv|json)$/g, "");

/** The paths under `prefix` that these names stand for. */
export function citedPaths(sources: Workspace, prefix: string, names: readonly string[]): string[] {
  const ids = new Set(names.map(sourceId));
  return sources.paths(prefix).filter((path) => ids.has(sourceId(path)));
}

const bare = (text: string): string => plainText(text).replace(/^['. …]{1,6}|['. …]{1,6}$/g, "");

/** Whether the quote stands in the text at a place where it takes in the support's key. */
function covers(text: string, quote: string, support: Support): boolean {
  const [sentence, key] = [bare(support.sentence), bare(support.key ?? support.sentence)];
  const [sentenceAt, keyAt] = [text.indexOf(sentence), sentence.indexOf(key)];
  if (sentenceAt < 0 || keyAt < 0) throw new RangeError(`${support.path} lacks its support: ${support.sentence}`);
  const start = sentenceAt + keyAt;
  return text.slice(Math.max(0, start + key.length - quote.length), start + quote.length).includes(quote);
}

/** What is wrong with a citation, or null if it quotes one of the supports. Pass the sources as they were generated. */
export function quoteFault(
  sources: Workspace,
  citation: { source: string; quote: string },
  supports: readonly Support[],
): string | null {
  const inSource = supports.filter(({ path }) => sourceId(path) === sourceId(citation.source));
  const path = inSource[0]?.path;
  if (path === undefined) {
    return `cites ${show(citation.source)}, but the support is in ${supports.map((one) => one.path).join(" or ")}`;
  }
  const quote = bare(citation.quote);
  if (quote.length > MAX_QUOTE_LENGTH) return `the quote has ${quote.length} characters, over ${MAX_QUOTE_LENGTH}`;
  if (quote.split(" ").length < MIN_QUOTE_WORDS) return `the quote ${show(citation.quote)} is not a sentence`;
  const text = plainText(sources.text(path));
  if (!text.includes(quote)) return `${show(citation.quote)} is not in ${path}`;
  if (inSource.some((support) => covers(text, quote, support))) return null;
  return `${show(citation.quote)} is in ${path}, but is not the sentence that supports the claim`;
}
