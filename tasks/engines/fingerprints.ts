import type { Engines } from "./engines.ts";

/** The start of each metered build's SHA-256. Fuel counts belong to one build, so a verdict's version names it. */
export const FINGERPRINTS: Record<keyof Engines, string> = {
  javascript: "c89294d3",
  sqlite: "b916e63c",
};
