type Fields = Record<string, string | number | boolean | null>;

/** One JSON object a line. No seed, key, address or submitted content goes in. */
export function log(event: string, fields: Fields): void {
  console.log(JSON.stringify({ level: "info", event, ...fields }));
}

export function logError(event: string, error: unknown, fields: Fields = {}): void {
  // Drizzle's wrapper quotes a query's parameters, which can hold a seed. D1's own error is its cause.
  const root = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  const text = root instanceof Error ? (root.stack ?? root.message) : String(root);
  console.error(JSON.stringify({ level: "error", event, ...fields, error: text.slice(0, 2_000) }));
}
