import type { Price, Tokens } from "@hb/schemas/figures";
import { round } from "./statistics/estimate.ts";

/** US dollars, or null without a price or without token counts. Input not reported as cached is fresh. */
export function costOf(tokens: Tokens | null, price: Price | null): number | null {
  if (!tokens || !price || tokens.inputTokens === null || tokens.outputTokens === null) return null;
  const read = tokens.cachedTokens ?? 0;
  const written = tokens.cacheWriteTokens ?? 0;
  const fresh = Math.max(0, tokens.inputTokens - read - written);
  const perMillion =
    fresh * price.input +
    read * (price.cacheRead ?? price.input) +
    written * (price.cacheWrite ?? price.input) +
    tokens.outputTokens * price.output;
  return round(perMillion / 1e6);
}
