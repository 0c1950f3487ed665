import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium, WIDTHS } from "../site/chromium.ts";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** One browser for a test file. A test fails if its page throws, breaks the policy, or asks another host for anything. */
export function useBrowser(board) {
  let browser = null;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  return async function newPage(options = {}) {
    const page = await browser.newPage({ baseURL: board.url, viewport: WIDTHS.desktop, ...options });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(`A script ran: ${dialog.message()}`) && dialog.dismiss());
    page.on(
      "request",
      (request) => request.url().startsWith(board.url) || faults.push(`It asked for ${request.url()}`),
    );
    page.on(
      "console",
      (message) => /Content.Security.Policy|Trusted/.test(message.text()) && faults.push(message.text()),
    );
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    return page;
  };
}

/** Waits until nothing on the page is loading. */
export const settled = (page) =>
  page.locator("main:not(:has([aria-busy=true], #island > noscript, #island:empty)) h1").waitFor();

export async function visit(page, address) {
  await page.goto(address);
  await settled(page);
}

export const textsOf = (page, selector) => page.locator(selector).allTextContents();

/** What axe finds, and whether the page is wider than its window. */
export async function flawsOf(page, options = {}) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE);
  return page.evaluate(async (options) => {
    // axe judges no contrast over a gradient, and these ones only draw at an edge.
    for (const box of document.querySelectorAll(".scroller, .masthead")) box.style.backgroundImage = "none";
    const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
    const { scrollWidth, clientWidth } = document.documentElement;
    return [
      ...violations.map(({ id, nodes: [first] }) => `${id}: ${first.html.slice(0, 200)} ${first.failureSummary}`),
      ...(scrollWidth > clientWidth ? [`${scrollWidth} px wide in a window of ${clientWidth}`] : []),
    ];
  }, options);
}
