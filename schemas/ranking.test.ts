import { expect, test } from "vitest";
import { whyUnranked } from "./ranking.ts";

const harness = { name: "h", version: "1", settings: {} };
const model = { provider: "p", name: "m", settings: {} };
const plan = { suite: "1", tasks: [{ id: "a", revision: 1 }], repeats: 1, timeoutSeconds: null };
const history = { graded: 1, withdrawnAfterGrading: 0, abandoned: 1, passedOver: 0 };
const standing = { trust: "identified", minimumTrust: "identified" };

test.each([
  [{}, []],
  [{ standing: { ...standing, trust: "official" } }, []],
  [{ isRegistered: false, suiteSize: 2 }, ["private", "partial"]],
  [{ plan: { ...plan, timeoutSeconds: 5 } }, ["custom_budget"]],
  [{ configuration: { harness: { ...harness, version: null }, model } }, ["no_version"]],
  [{ configuration: { harness, model: { ...model, provider: "scripted" } } }, ["calibration"]],
  [{ standing: { ...standing, trust: "regraded" } }, ["trust"]],
  [{ history: { ...history, withdrawnAfterGrading: 1 } }, ["withdrawn"]],
  [{ history: { ...history, abandoned: 2 } }, ["abandoned"]],
  [{ history: { ...history, passedOver: 1 } }, ["abandoned"]],
])("%j is unranked for %j", (change, codes) => {
  const facts = {
    configuration: { harness, model },
    plan,
    suiteSize: 1,
    isRegistered: true,
    standing,
    history,
    ...change,
  };
  expect(whyUnranked(facts).map(({ code }) => code)).toEqual(codes);
});
