import { runTestFile } from "../../../kit/javascript.ts";
import { show, tally } from "../../../kit/judge.ts";
import { Miss } from "../../../kit/miss.ts";
import { patched } from "../../../kit/sources.ts";
import type { Check, Trial, Validator } from "../../../kit/task.ts";
import type { Truth } from "./generate.ts";
import { mutants, type Topic } from "./mutants.ts";
import { SOURCE, source, TESTS } from "./tariff.ts";

/** A thorough suite of 531 calls, each with a clone and several assertions, took 32 million. */
const FUEL = 150_000_000;

/** Every version that is tried, the right one too, reads unlike the workspace's. So a test of the text catches nothing. */
const rewritten = (text: string): string =>
  text.replace('"Cannot quote: " + code', '"Refused"').replaceAll("validate(", "ensureValid(").replaceAll("\n", "\n ");

/** Why the agent's tests fail on this version of the code, or null if they pass. */
async function failureOn({ files, engines }: Trial<Truth>, text: string): Promise<Miss | null> {
  try {
    const results = await runTestFile({ files: files.edited({ [SOURCE]: rewritten(text) }), engines }, TESTS, {
      fuel: FUEL,
      stopsAtFailure: true,
    });
    const failed = results.find(({ error }) => error !== null);
    return failed ? new Miss(`The test ${show(failed.name)} fails: ${failed.error}`) : null;
  } catch (error) {
    if (error instanceof Miss) return error;
    throw error;
  }
}

const catches = (topic: Topic, about: string): Check<Truth> => ({
  about,
  weight: 1,
  mode: "evidence",
  async judge(trial) {
    const all = mutants(trial.truth)[topic];
    const survivors: string[] = [];
    for (const { about, from, to } of all) {
      const faulty = patched({ [SOURCE]: source(trial.truth) }, [SOURCE, from, to])[SOURCE] ?? "";
      if (!(await failureOn(trial, faulty))) survivors.push(`the tests still pass when ${about}`);
    }
    return tally(all.length, survivors, "verdicts on faulty versions");
  },
});

export const validator: Validator<Truth> = {
  version: 1,
  async condition(trial) {
    const failure = await failureOn(trial, source(trial.truth));
    if (failure) throw new Miss(`The tests reject a correct implementation. ${failure.message}`, failure.mode);
  },
  checks: {
    refusals: catches("refusals", "The tests catch wrong refusals"),
    parcels: catches("parcels", "The tests catch wrong weights and surcharges"),
    totals: catches("totals", "The tests catch wrong discounts, rounding and free carriage"),
    extras: catches("extras", "The tests catch wrong coupons and insurance"),
    days: catches("days", "The tests catch wrong delivery days"),
    purity: catches("purity", "The tests catch side effects"),
  },
};
