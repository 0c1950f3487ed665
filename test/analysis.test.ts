import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { compareRuns } from "../sdk/analysis/compare.ts";
import { diagnoseFile } from "../sdk/analysis/diagnose.ts";
import { reportOn } from "../sdk/analysis/report.ts";
import { reportHtml } from "../sdk/analysis/report-html.ts";
import { readRun } from "../sdk/analysis/results.ts";
import { run } from "../sdk/runner/run.ts";
import { runs, says, trajectoryOf, user } from "./support/trajectory.ts";

const scratch = mkdtempSync(join(tmpdir(), "hb-analysis-"));
const at = (...names) => join(scratch, ...names);
const cli = (...args) => spawnSync(process.execPath, ["sdk/cli/main.ts", ...args], { encoding: "utf8" });
let idleBundle = "";

beforeAll(async () => {
  vi.stubEnv("HB_HOME", at("home"));
  const agent = { harness: "basic", sandbox: "none", jobs: 2 };
  await run({ ...agent, model: "scripted/reference", tasks: ["smoke"], seed: "analysis", out: at("good") });
  idleBundle = (await run({ ...agent, model: "scripted/idle", like: at("good"), out: at("idle") })).bundle;
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

describe("grading", () => {
  it("finds no fault with the reference solutions, and no sign", async () => {
    for (const { grade } of (await readRun(at("good"))).trials) {
      expect(grade.diagnosis).toMatchObject({ process: { value: 1 }, findings: [], mainMode: null });
      expect(grade.signs).toEqual({ promptMissing: false, unexplainedFiles: false });
      expect(grade.usage.inputTokens).toBeGreaterThan(0);
    }
  });
});

describe("report", () => {
  it("divides up all of the lost points three ways, from a folder or its bundle alike", async () => {
    const report = reportOn(await readRun(at("idle")));
    for (const losses of Object.values(report.losses)) {
      expect(losses.reduce((total, { lost }) => total + lost, 0)).toBeCloseTo(1, 4);
    }
    expect(report.losses.modes[0].name).toBe("artifact commitment");
    expect(reportOn(await readRun(idleBundle))).toEqual(report);
  });

  it("says that a trial was never run, and grades one whose grade is gone", async () => {
    cpSync(at("good"), at("partial"), { recursive: true });
    rmSync(at("partial/trials/cited-answers"), { recursive: true });
    rmSync(at("partial/trials/roll-out-canary/1-1.json"));
    const { cautions, losses } = reportOn(await readRun(at("partial")));
    expect(cautions).toContain("1 of 8 trials were never run, and score 0.");
    expect(losses.modes).toEqual([{ name: "not run", lost: 0.125, count: 1, score: null }]);
  });

  it("prints the worst trials and writes a page", () => {
    const { stdout, status } = cli("report", at("idle"), "--worst", "2", "--html", at("report.html"));
    expect([status, stdout]).toEqual([0, expect.stringContaining("The worst 2 of 8 failed trials")]);
    expect(readFileSync(at("report.html"), "utf8").match(/<details/g)).toHaveLength(8);
  });

  it("keeps names and reasons as text in the page", async () => {
    const report = reportOn(await readRun(at("idle")));
    const markup = "</title><img src=x>";
    report.configuration.harness.name = markup;
    Object.assign(report.failedTrials[0], { outcome: "harness_error", detail: markup });
    report.failedTrials[0].failedChecks[0].reason = markup;
    const page = await reportHtml(report);
    expect(page).not.toContain("<img");
    expect(page.match(/&lt;img/g)).toHaveLength(4);
  });
});

describe("compare", () => {
  it("exits with 3 on a regression, only when asked to", () => {
    const gate = cli("compare", at("good"), idleBundle, "--fail-on-regression", "--json");
    expect(gate.status).toBe(3);
    expect(JSON.parse(gate.stdout)).toMatchObject({
      verdict: "regressed",
      margin: 0.05,
      difference: { value: -1 },
      settings: [{ name: "model.name", a: "reference", b: "idle" }],
    });
    const plain = cli("compare", at("good"), at("idle"), "--margin", "10");
    expect([plain.status, plain.stdout]).toEqual([0, expect.stringContaining("margin of 10.0 points")]);
  });

  it("names what is wrong with its arguments", async () => {
    await expect(compareRuns(at("good"), at("nowhere"))).rejects.toThrow("There is no run folder or bundle at");
    await expect(compareRuns("0".repeat(20), at("good"))).rejects.toThrow("Add --server URL");
    expect(cli("compare", at("good"), at("good"), "--margin", "five").status).toBe(2);
  });
});

describe("diagnose", () => {
  const trajectory = trajectoryOf([user("Build it"), runs("make", "no rule", 2), says("Built.")], "other");
  function fileWith(content) {
    writeFileSync(at("trajectory.json"), content);
    return at("trajectory.json");
  }

  it("names the step, also in a file with a BOM and CRLF", () => {
    const file = fileWith(`\uFEFF${JSON.stringify(trajectory, null, 2).replaceAll("\n", "\r\n")}`);
    expect(cli("diagnose", file).stdout).toContain(
      'step 2, error-ignored (robustness -40): "make" failed with exit code 2',
    );
  });

  it("reads a trial's archive, and a file with more token ids than a board takes", async () => {
    expect((await diagnoseFile(at("good/trials/cited-answers/1-1.zip"))).process.value).toBe(1);
    const long = trajectoryOf([says("Hi", { metrics: { prompt_token_ids: Array(300_000).fill(7) } })]);
    expect((await diagnoseFile(fileWith(JSON.stringify(long)))).steps).toBe(1);
  });

  it.each([
    ['{"steps": [', "is not one JSON document"],
    ['{"steps": []}', "wrong shape at agent"],
    ["[".repeat(100), "nests over 64 levels"],
  ])("refuses %.12s", async (content, message) => {
    await expect(diagnoseFile(fileWith(content))).rejects.toThrow(message);
  });
});
