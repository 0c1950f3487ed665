const KEY_SHAPES = [
  // OpenAI, Anthropic, OpenRouter, DeepSeek and others. The digit keeps long hyphenated words out.
  /sk-(?=[\w-]{0,300}\d)[\w-]{32,300}/,
  /(?:gsk_|xai-|hf_|npm_)[A-Za-z0-9]{32,100}/,
  /gh[pousr]_[A-Za-z0-9]{36,255}/,
  /github_pat_\w{60,255}/,
  /AIza[\w-]{35}/,
  /(?:AKIA|ASIA)[A-Z0-9]{16}/,
  /xox[abprs]-\d{8,}-[A-Za-z0-9-]{16,200}/,
  /[rs]k_live_[A-Za-z0-9]{24,200}/,
];

/** A key starts a word, also after an escape such as `\n` in JSON text. */
const KEY = new RegExp(String.raw`(?:\b|(?<=\\[nrt]))(?:${KEY_SHAPES.map((shape) => shape.source).join("|")})`, "g");

/** The distinct strings in a text that have the shape of a well-known kind of API key. */
export const findSecrets = (text: string): string[] => [...new Set(text.match(KEY))];

export const redactSecrets = (text: string): string => text.replace(KEY, "[redacted]");
