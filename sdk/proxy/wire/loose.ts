// The proxy watches traffic and never judges it. Servers and harnesses stray from every protocol, so a field of the
// wrong type reads as absent, and the rest of the message is still recorded.

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const fields = (value: unknown): Fields => (isFields(value) ? value : {});

export const list = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isFields) : []);

export const text = (value: unknown): string => (typeof value === "string" ? value : "");

export const count = (value: unknown): number | undefined =>
  typeof value === "number" && Number.isSafeInteger(value) && value >= 0 ? value : undefined;

/** Undefined when it is not JSON. */
export function tryJson(source: string): unknown {
  try {
    return JSON.parse(source);
  } catch {
    return undefined;
  }
}

/** Tool arguments as JSON text, whether they came as text or as a value. */
export const jsonText = (value: unknown): string =>
  typeof value === "string" ? value : value == null ? "" : JSON.stringify(value);

/** A string, or a list of parts. An image or other medium leaves only its name. */
export function contentText(content: unknown): string {
  if (!Array.isArray(content)) return jsonText(content);
  return list(content)
    .map((part) => (typeof part.text === "string" ? part.text : text(part.refusal) || `[${text(part.type)}]`))
    .join("\n");
}

/** The message of an error in any provider's shape, with its code. */
export function errorText(error: unknown): string {
  const { message, code, type, status } = fields(error);
  const name = text(code) || text(type) || text(status);
  return text(message) ? `${message}${name && ` (${name})`}` : jsonText(error);
}

/** Streams repeat their usage, or give it in parts. The last value of each field counts, once. */
export function overwrite(usage: Fields, latest: unknown): Fields {
  return { ...usage, ...Object.fromEntries(Object.entries(fields(latest)).filter(([, value]) => value != null)) };
}
