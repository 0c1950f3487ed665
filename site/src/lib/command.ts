const quoted = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** A POSIX shell line that runs the SDK which the board at `origin` serves. Each word stays one word. */
export const sdkCommand = (origin: string, ...words: string[]): string =>
  ["npx", `${origin}/hb-submit.tgz`, ...words].map(quoted).join(" ");
