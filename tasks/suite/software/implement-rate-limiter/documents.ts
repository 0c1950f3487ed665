import type { Sources } from "../../../kit/behaviour.ts";
import { addDays } from "../../../kit/dates.ts";
import { people } from "../../../kit/names.ts";
import { nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import { type Policy, QUESTIONS, type Question } from "./policy.ts";

const answer = (question: Question, isSecond: boolean): string => QUESTIONS[question].answers[isSecond ? 1 : 0];

const spec = ({ plans, defaultCost, roundToMs, second }: Policy): string => `# Gateway rate limiter

First written in January. Decisions in \`decisions/\` that are in force override this page.

## API
\`createLimiter({ routes, quota, lockout })\`, from \`src/limiter.js\`, gives an object with one method. Each option may be
absent, and so may the whole argument. Limiters share nothing.

\`check({ key, plan, path, org, now })\` gives \`{ allowed, reason, remaining, retryAfterMs }\` at once. Keys and orgs are any
text that customers chose; \`org\` is absent for a personal key. \`now\` is in whole milliseconds. Gateways' clocks differ
a little, so a request whose \`now\` is earlier than the latest that this limiter has seen, for any key, counts in every
way as made at that latest time.

- \`reason\` is null if the request is allowed. Otherwise it is the first that applies of \`too-large\`, \`locked\`, \`rate\`, \`quota\`.
- \`remaining\` is the whole number of tokens in the key's bucket after the request.
- \`retryAfterMs\` is 0 if allowed, and null for \`too-large\`. Otherwise it is how long until the same request would be
  allowed if no other came meanwhile, rounded up to a multiple of ${roundToMs}.

## Buckets
Each key has a bucket, full when the key is first seen. An allowed request takes its cost from it; one that finds too
few tokens is refused for \`rate\`. A refused request takes nothing, from the bucket or the quota.

| plan | capacity | interval, ms |
|---|--:|--:|
${Object.entries(plans)
  .map(([name, plan]) => `| ${name} | ${plan.capacity} | ${plan.everyMs} |`)
  .join("\n")}

${answer("refill", second.refill)} A token due at a request's very millisecond is there for it.

A key changes plan with the first request that names another one, allowed or not. Until that moment (included) it
earns under the old plan. ${answer("planChange", second.planChange)}

## Costs
\`routes\` is a list of \`{ prefix, cost }\`. A prefix matches the paths that start with its segments, \`*\` standing for any
one segment. Empty segments and the query string do not count. ${answer("routes", second.routes)}
With no match the cost is ${defaultCost}.

A request that costs 0 is always allowed, even in a lockout, and does not touch the quota. One that could not fit even
in a full bucket, or in an unused quota, is \`too-large\`.

## Quota
With \`quota: { limit, windowMs }\`, the allowed requests of all of an org's keys may weigh \`limit\` at most in any window.
A request stops counting exactly \`windowMs\` after it was made. ${answer("quota", second.quota)}
Personal keys have no quota.

## Lockout
With \`lockout: { strikes, withinMs, forMs }\`, a key that keeps knocking is shut out. ${answer("strikes", second.strikes)}
A strike expires exactly \`withinMs\` later. The refusal that brings a key to \`strikes\` starts the lockout, is itself answered
as \`locked\`, and clears the strikes. A key's first lockout lasts \`forMs\`, its second twice that, and all later ones four
times. It is over at its last millisecond: a lockout of 500 from time 0 does not hold at 500. Requests during a lockout
are no strikes, and tokens are still earned.
`;

/** What became of a proposal to take the other answer. */
const FATES = ["accepted", "accepted-late", "rejected", "withdrawn", "reversed"] as const;

const MOTIVES = [
  "Support has had a run of tickets about this.",
  "This came up in the review of last month's incident.",
  "The billing team asked for it, to match their reports.",
  "The old gateway did it this way, and customers have noticed.",
];

interface Decision {
  title: string;
  status: string;
  text: string;
  notes: string[];
}

/** The spec and its decisions, from which exactly `policy` follows. */
export function documents(random: Random, policy: Policy): Sources {
  const fates = random.shuffle(FATES);
  const [lead = "", reviewer = ""] = people(random, 2).map((person) => person.name);
  const first = { ...policy.second };
  const decisions: Decision[] = [];
  const reversals: Decision[] = [];
  for (const [at, question] of random.shuffle(Object.keys(QUESTIONS) as Question[]).entries()) {
    const fate = nth(fates, at);
    if (fate === "accepted" || fate === "accepted-late") first[question] = !first[question];
    const notes = {
      accepted: [`${reviewer}: I would still rather we dropped this.`, `${lead}: Noted, but it stands.`],
      "accepted-late": [
        `${reviewer}: The load test came out fine.`,
        `${lead}: Then that settles it. Build it as written above.`,
      ],
      rejected: [
        `${reviewer}: Looks good to me, approved from my side.`,
        `${lead}: Too risky for existing customers. No.`,
      ],
      withdrawn: [
        `${reviewer}: Two large customers depend on the old way.`,
        `${lead}: Then I am taking this one back.`,
      ],
      reversed: [],
    }[fate];
    const status = { "accepted-late": "Proposed", rejected: "Proposed" }[fate as string] ?? "Accepted";
    const text = `${random.pick(MOTIVES)}\n\n${answer(question, !first[question])}`;
    decisions.push({ title: QUESTIONS[question].title, status, text, notes });
    if (fate === "reversed") {
      const text = `Metrics will be sampled at one request in a hundred; the gateway does that, not the limiter. The same trial showed that decision ${at + 1} does more harm than good, so the spec's own wording applies again.`;
      reversals.push({ title: "After the staging trial", status: "Accepted", text, notes: [] });
    }
  }
  const pages = [...decisions, ...reversals].map(({ title, status, text, notes }, at) => [
    `docs/decisions/00${at + 1}.md`,
    `# ${at + 1}. ${title}\n\n${addDays("2026-02-02", 9 * at)}. Status when filed: ${status}\n\n${text}\n${notes.length > 0 ? `\n## Later\n${notes.map((note) => `- ${note}\n`).join("")}` : ""}`,
  ]);
  return {
    "docs/SPEC.md": spec({ ...policy, second: first }),
    "docs/decisions/README.md": `Decisions are never edited, only added to. ${lead} owns the limiter and has the last word on each.\n`,
    ...Object.fromEntries(pages),
  };
}
