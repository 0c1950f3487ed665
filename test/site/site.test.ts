import { expect, test } from "vitest";
import { packagePath } from "../../sdk/installation.ts";
import { useBoard } from "../support/board.ts";
import { settled, textsOf, useBrowser, visit } from "../support/browser.ts";
import { newUser } from "../support/cli.ts";

const board = useBoard({ build: [], site: packagePath("site/dist") });
const newPage = useBrowser(board);

test("a submitted run leads from the board to a failed check", async () => {
  const run = ["--harness", "basic", "--model", "scripted/sloppy", "--tasks", "cited-answers"];
  const submitted = await newUser().hb(...run, "--server", board.url, "--json");
  expect(submitted.code, submitted.stderr).toBe(0);
  const page = await newPage();
  await visit(page, "/");
  expect(await textsOf(page, "#calibration td.is-rank")).toEqual(["scripted"]);
  await visit(page, submitted.json.url);
  await page.locator("summary").first().click();
  await settled(page);
  expect((await textsOf(page, ".checks li")).length).toBeGreaterThan(0);
});
