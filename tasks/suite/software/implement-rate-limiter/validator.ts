import { behaviour } from "../../../kit/behaviour.ts";
import type { Validator } from "../../../kit/task.ts";
import type { Truth } from "./generate.ts";

const { check } = behaviour<Truth>(`import { createLimiter } from "./src/limiter.js";
function run({ options, requests }) {
  const limiter = options ? createLimiter(options) : createLimiter();
  return requests.map((request) => {
    const { allowed, reason, remaining, retryAfterMs } = limiter.check(request);
    return { allowed, reason, remaining, retryAfterMs };
  });
}`);

export const validator: Validator<Truth> = {
  version: 1,
  checks: {
    buckets: check("buckets", 1, "Buckets fill and empty as designed, whatever the key and the clock"),
    plans: check("plans", 1, "Tokens carry over a change of plan as decided"),
    routes: check("routes", 1, "Each path costs what its winning route says"),
    quota: check("quota", 1, "An org's keys share a sliding quota"),
    lockout: check("lockout", 1, "Strikes lead to growing lockouts, with honest waiting times"),
  },
};
