import { expect, test } from "vitest";
import { unstable_readConfig } from "wrangler";
import { readSettings } from "./settings.ts";

const { vars, ratelimits } = unstable_readConfig({ config: `${import.meta.dirname}/wrangler.jsonc` });
const BOARD_KEY = "07".repeat(32);

test("a deployment ranks identified submitters only, and publishes its real rates", () => {
  const settings = readSettings({ ...vars, BOARD_KEY });
  expect(settings).toMatchObject({ ENVIRONMENT: "production", MINIMUM_TRUST: "identified" });
  expect(ratelimits).toMatchObject([
    { name: "REQUEST_RATE", simple: { limit: settings.REQUESTS_PER_MINUTE, period: 60 } },
    { name: "SIGNED_RATE", simple: { limit: settings.SIGNED_REQUESTS_PER_MINUTE, period: 60 } },
  ]);
});

test.each([
  [{}, "BOARD_KEY"],
  [{ BOARD_KEY: `dev:${BOARD_KEY}` }, "development key"],
  [{ BOARD_KEY, OPERATOR_KEYS: `${BOARD_KEY}, nonsense` }, "OPERATOR_KEYS.1"],
  [{ BOARD_KEY, QUOTAS: { runsPerKey: 1 } }, "runsPerKey"],
])("%j is refused", (variables, cause) => {
  expect(() => readSettings({ ...vars, ...variables })).toThrow(cause);
});
