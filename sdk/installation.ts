import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** A path in the hb-submit package. This file is one folder deep in the source, and in the bundle too. */
export const packagePath = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

export const sdkVersion = (): string => JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version;
