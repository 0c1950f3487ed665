// Text is only ever cut between words, or a key cut in two would escape redaction.

const LONGEST_KEY = 512;
const KEY_CHARACTER = /[\w+/=.~\-\ud800-\udfff]/;

/** The nearest place from `at`, going by `step`, that is not inside a word. In a very long word, `at` itself. */
function wordEdge(text: string, at: number, step: 1 | -1): number {
  for (let edge = at; Math.abs(edge - at) < LONGEST_KEY; edge += step) {
    if (!KEY_CHARACTER.test(text.charAt(edge - 1)) || !KEY_CHARACTER.test(text.charAt(edge))) return edge;
  }
  return at;
}

const CUT = /\n\[… \d+ characters cut …\]\n/;

/** Keeps the start and the end, where a command's error and exit code are. */
export function shorten(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const head = wordEdge(text, Math.floor(maxLength / 2), -1);
  const tail = wordEdge(text, text.length - Math.floor(maxLength / 2), 1);
  return `${text.slice(0, head)}\n[… ${tail - head} characters cut …]\n${text.slice(tail)}`;
}

export const wasShortened = (text: string): boolean => CUT.test(text);

const WORTH_LEAVING_OUT = 2_000;

/** Leaves out a long start or end that `earlier` has too, for harnesses that send one ever longer message. */
export function withoutRepeats(text: string, earlier: string): string {
  const most = Math.min(text.length, earlier.length);
  let start = 0;
  let end = 0;
  while (start < most && text[start] === earlier[start]) start++;
  while (start + end < most && text[text.length - 1 - end] === earlier[earlier.length - 1 - end]) end++;
  const from = start < WORTH_LEAVING_OUT ? 0 : wordEdge(text, start, -1);
  const to = end < WORTH_LEAVING_OUT ? text.length : wordEdge(text, text.length - end, 1);
  const note = (length: number) => (length > 0 ? `[… ${length} characters as in an earlier message …]` : "");
  return note(from) + text.slice(from, to) + note(text.length - to);
}
