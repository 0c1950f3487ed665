import { execFileSync } from "node:child_process";
import { type Browser, chromium } from "playwright-core";

export const WIDTHS = { desktop: { width: 1440, height: 900 }, phone: { width: 390, height: 844 } };

/** The `chromium` on the PATH, since playwright-core brings no browser. */
export function launchChromium(): Promise<Browser> {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium || true"], { encoding: "utf8" }).trim();
  if (!executablePath) throw new Error("The site's tests need `chromium` on the PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}
