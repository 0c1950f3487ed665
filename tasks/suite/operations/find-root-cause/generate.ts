import { addDays, isoSeconds } from "../../../kit/dates.ts";
import { deal, idSource, nth, phrase } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Instance } from "../../../kit/task.ts";
import { type Attempt, CHAINS, type Chain, type Citation, Logs, logAttempt, TIMEOUT_MS } from "./logs.ts";

export const REPORT = "incident.json";
const MINUTE = 60_000;

export interface Truth {
  service: string;
  symptom: Citation;
  change: string;
  changeAt: number;
  /** What the deploy log's own clock says, and the change that it seems to blame. */
  apparent: { change: string; at: number };
  loudService: string;
  lost: string[];
  /** Orders that the fault struck, and that went through after all. */
  saved: string[];
  /** Orders that failed at the time for other reasons. */
  unrelated: string[];
}

const ARCHITECTURE = `# The order path

gateway -> checkout -> one of:

${CHAINS.map(({ front, back }) => `- ${front}, which calls ${back}`).join("\n")}

Each of the three waits ${TIMEOUT_MS} ms for the service behind it, then answers 503. Anything quicker is healthy.

Every service runs on its own host and logs when a piece of work ends. Only the gateway's clock is known to be right.
Logs rotate by size. The deployer applies changes one at a time, and probes the gateway straight after each. A change that
does harm shows it within a minute.

A customer whose order fails can try it again under the same number, or restore the cart, which gives it a new number.
Support can also put a failed order through by hand; they note that in the support channel, not in checkout.
`;

const SUPPORT_NOTES = {
  placed: [
    "put {order} through by hand, customer has the confirmation",
    "{order} is sorted: I keyed it in from the back office",
    "rang the customer on {order} and completed it over the phone",
    "no need to chase {order}, it was placed manually a minute ago",
  ],
  notPlaced: [
    "tried to put {order} through by hand but the back office refused it",
    "customer on {order} says they will buy elsewhere, so I have not placed it",
    "will key in {order} if the customer ever confirms, nothing from them so far",
  ],
};

function planOrders(random: Random, start: number, onset: number, chain: Chain) {
  const nextOrder = idSource(random, "ORD-", 6);
  const attempts: Attempt[] = [];
  const [lost, saved, unrelated, notes]: [string[], string[], string[], string[]] = [[], [], [], []];
  const recovery = onset + 18 * MINUTE;
  for (let at = start; at < start + 90 * MINUTE; at += random.int(2000, 12_000)) {
    const isDuring = at > onset - 5000 && at < recovery;
    const ending = random.chance(0.9) ? "ok" : random.pick(["declined", "rejected"] as const);
    const via = random.pick(isDuring ? CHAINS.filter((other) => other !== chain) : CHAINS);
    attempts.push({ at, order: nextOrder(), ending, chain: via });
  }
  const fates = deal(random, {
    lost: 12,
    twice: 3,
    declinedLater: 2,
    refused: 3,
    retried: 5,
    restored: 4,
    late: 4,
    byHand: 4,
    misnoted: 1,
    other: 5,
  });
  for (const [place, fate] of fates.entries()) {
    const [order, at] = [nextOrder(), onset + place * 22_000];
    const later = { order, chain, at: recovery + random.int(MINUTE, 20 * MINUTE) };
    const ending = fate === "other" ? "rejected" : fate === "late" ? "late" : "timeout";
    attempts.push({
      at,
      order,
      chain,
      ending,
      ...(place === fates.findIndex((one) => one !== "other") && { mark: "symptom" }),
    });
    if (fate === "twice") attempts.push({ at: at + 15_000, order, chain, ending: "timeout" });
    if (fate === "retried") attempts.push({ ...later, ending: "ok" });
    if (fate === "declinedLater") attempts.push({ ...later, order, ending: "declined" });
    if (fate === "restored") attempts.push({ ...later, order: nextOrder(), replaces: order, ending: "ok" });
    const note = (after: number, text: string) => notes.push(`${isoSeconds(later.at + after)} ${text}`);
    if (fate === "byHand" || fate === "misnoted") note(0, phrase(random, SUPPORT_NOTES.placed, { order }));
    if (fate === "refused") note(0, phrase(random, SUPPORT_NOTES.notPlaced, { order }));
    if (fate === "misnoted")
      note(9 * MINUTE, `Scratch my note on the order ending ${order.slice(-5)}: it never saved, and they have gone.`);
    (fate === "other" ? unrelated : ["retried", "restored", "late", "byHand"].includes(fate) ? saved : lost).push(
      order,
    );
  }
  return { attempts, lost, saved, unrelated, notes: notes.sort(), recovery };
}

const SETTINGS = ["pool_size", "cache_ttl", "planner_mode", "gc_target", "batch_rows", "tls_sessions", "index_hint"];

export function generate(random: Random): Instance<Truth> {
  const day = addDays("2026-02-02", random.int(0, 250));
  const start = Date.parse(day) + random.int(9, 15) * 60 * MINUTE;
  const onset = start + random.int(38 * MINUTE, 48 * MINUTE);
  const chains = random.shuffle(CHAINS);
  const [chain, loud] = [nth(chains, 0), nth(chains, 1)];
  const gap = random.int(170, 260) * 1000;
  const steps = random.pick([-2, -1, 1, 2]);
  const skew = steps * gap + random.int(-9000, 9000);
  const logs = new Logs({
    deployer: skew,
    [chain.back]: random.int(200, 400) * 1000,
    [loud.back]: -random.int(60, 120) * 1000,
  });

  const { attempts, notes, recovery, ...orders } = planOrders(random, start, onset, chain);
  for (const attempt of attempts) logAttempt(logs, random, attempt);
  for (let at = onset - 40_000; at < recovery; at += random.int(900, 3000)) {
    logs.add(loud.back, at, `ERROR FATAL metrics exporter: connection pool exhausted, dropped=${random.int(40, 900)}`);
  }

  const nextChange = idSource(random, "CHG-");
  const deploy = (at: number, what: string) => {
    const [change, rid] = [nextChange(), random.token(10)];
    logs.add("deployer", at, `INFO applied ${change} ${what}`);
    logs.add("deployer", at + 150, `INFO probe ok rid=${rid}`);
    logs.add("gateway", at + 140, `GET /healthz 200 rid=${rid} ms=2`);
    return change;
  };
  const changeAt = (attempts.find((attempt) => attempt.mark)?.at ?? onset) - random.int(12_000, 25_000);
  const changes = random.shuffle(SETTINGS).map((setting, place) => {
    const at = changeAt + (place - 3) * gap;
    deploy(
      at - random.int(20_000, 90_000),
      `service=${place === 3 ? loud.back : random.pick(CHAINS.filter((one) => one !== chain)).front} key=${random.pick(SETTINGS)}`,
    );
    deploy(
      at + random.int(60_000, 80_000),
      `service=${nth(chains, 1 + (place % 2)).back} key=${random.pick(SETTINGS)}`,
    );
    return { change: deploy(at, `service=${chain.back} key=${setting}`), at: at + skew };
  });
  deploy(recovery, "service=all restore last night's settings");

  const { files, marks } = logs.render(onset + 6 * MINUTE);
  const prompt = `Checkout was failing for a while on ${day}, and the review is this afternoon. On-call blamed ${loud.back} and restored last night's settings everywhere, which ended it, but nobody has confirmed the cause. The logs are in logs/; docs/order-path.md says how the parts fit.

Please write ${REPORT}:

{
  "service": "the service where the fault began",
  "first_symptom": {"file": "logs/...", "line": 123},
  "change": "CHG-0000",
  "change_applied_at": "2026-01-31T09:30:00Z",
  "lost_orders": ["ORD-000000"]
}

first_symptom is the first line in that service's own log that shows the fault (lines count from 1). change is the one that set it off, and change_applied_at is when that really happened, in UTC, to within two seconds. lost_orders are the orders that this fault made fail and that never went through in any way afterwards; marketing will send those customers a voucher.`;
  return {
    files: { ...files, "docs/order-path.md": ARCHITECTURE, "channels/support.txt": `${notes.join("\n")}\n` },
    rounds: [{ prompt }],
    outputs: [REPORT],
    truth: {
      service: chain.back,
      symptom: marks.get("symptom") as Citation,
      change: nth(changes, 3).change,
      changeAt,
      apparent: nth(changes, 3 - steps),
      loudService: loud.back,
      ...orders,
    },
  };
}
