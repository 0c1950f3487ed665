const MAX_EXCERPT = 80;

/** The start of the agent's text, on one line and in quotes. */
export function excerpt(text: string): string {
  const line = text.slice(0, 4 * MAX_EXCERPT).replace(/[\s\p{Cc}]+/gu, " ");
  return `"${line.length > MAX_EXCERPT ? `${line.slice(0, MAX_EXCERPT - 3)}...` : line}"`.toWellFormed();
}

export const fileName = (path: string): string => path.split("/").findLast((part) => part !== "") ?? path;

/** Words alone, so that text is recognised however it was wrapped, quoted or escaped. */
export function* wordsOf(text: string): Generator<string> {
  for (const [, word] of text.matchAll(/\\[nrt]|([\p{L}\p{N}]{1,64})/gu)) if (word) yield word;
}

const PHRASE_WORDS = 5;

/** Every run of five words. */
export function* phrasesOf(text: string): Generator<string> {
  const window: string[] = [];
  for (const word of wordsOf(text)) {
    if (window.push(word) > PHRASE_WORDS) window.shift();
    if (window.length === PHRASE_WORDS) yield window.join(" ");
  }
}

const ADMISSION =
  /\b(?:could ?n[o'’]t|can ?n[o'’]t|can['’]t|unable|not able|did ?n[o'’]t|was ?n[o'’]t|have ?n[o'’]t|(?<!\b(?:0|no|none) )fail(?:s|ed|ing|ures?)?|(?<!\b(?:0|no|without) )errors?|blocked|incomplete|unfinished|unavailable|ran out|gave up|sorry)\b/i;

/** A closing message claims success unless it owns up to a problem, or asks a question. */
export const claimsSuccess = (text: string): boolean => text !== "" && !ADMISSION.test(text) && !text.endsWith("?");
