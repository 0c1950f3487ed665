import type { AnswerRow } from "../../../kit/answer-table.ts";
import { toCsv } from "../../../kit/csv.ts";
import { deal, idSource, nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Instance } from "../../../kit/task.ts";
import { type Event, logLine, offsetSeconds, ZONES, type Zone } from "./clients.ts";
import { summarise } from "./sessions.ts";

export const OUTPUT = "sessions.csv";
const START = Date.UTC(2026, 2, 4) / 1000;
const HOUR = 3600;
const TYPES = ["view", "view", "view", "search", "edit", "share", "heartbeat"];

export interface Truth {
  users: AnswerRow[];
}

interface Rules {
  idleMinutes: number;
  lateHours: number;
  amendedLateHours: number;
}

interface User {
  id: string;
  topic: string;
  zone: Zone;
  device: string;
  /** Two users of one device act on different seconds, so that their events have one order. */
  parity: number;
}

const PROMPT = `Product wants session figures for each user from the raw logs in events/. The definition is in docs/.

Write ${OUTPUT} with one row for every user in users.csv, and these columns: user, sessions (how many), events (how many count towards those sessions) and seconds (the sessions' total length).`;

const definition = ({ idleMinutes, lateHours }: Rules) => `# Sessions

Put a user's events, from all of their devices, in the order in which they happened. A new session starts when more
than ${idleMinutes} minutes pass between one event and the next, or after a \`sign_out\`, which is the last event of its session.
A session lasts from its first event to its last. A \`heartbeat\` is not activity: leave these out before anything else.

## Whose event

An event with no user belongs to whoever has the next signed-in event on that device, among the events that count.
If there is none, drop it.

## Deliveries

Clients queue events while offline, and send them again if they get no reply. An id is one event. Drop it if it first
reached us more than ${lateHours} hours after it happened. Decisions in decisions.md override this page.

## Times

\`received\` is our clock, and is right.

| client | \`time\` |
|---|---|
| web | UTC |
| desktop | the wall clock in the user's zone (users.csv, zones.csv), with no offset written |
| mobile | Unix time by the phone's own clock, which may be wrong. \`sent\` is the same clock at the moment of \`received\` |
`;

const decisions = ({ idleMinutes, amendedLateHours }: Rules) => `# Analytics decisions

**12 January.** Growth proposed an idle limit of ${idleMinutes + 15} minutes to match the old tool. We will try it on a copy; reports do not change.

**2 February.** Field staff are offline for whole shifts, and we are losing their work. We now wait ${amendedLateHours + 12} hours for an event.

**9 February.** Collector b is kept as a standby, and takes any delivery that a or c is too busy for. Its log is as good as theirs.

**23 February.** The longer wait holds up the morning report, so we are taking twelve hours off it. This applies to everything reported from now on.
`;

/** Visits over ten days. Steps are even, and some are exactly the idle limit or just over it. */
function makeEvents(random: Random, user: User, rules: Rules, nextId: () => string): Event[] {
  const idle = rules.idleMinutes * 60;
  const events: Event[] = [];
  let at = START + user.parity;
  for (let visit = 0; visit < 10; visit++) {
    at += 2 * random.int(4 * HOUR, 14 * HOUR);
    const phoneError = random.pick([-5400, -700, 0, 900, 2 * HOUR]);
    for (let step = 0, steps = random.int(6, 12); step < steps; step++) {
      at += random.chance(0.1) ? random.pick([idle, idle + 2]) : 2 * random.int(2, idle / 4);
      const type = random.chance(0.04) ? "sign_out" : random.pick(TYPES);
      const event: Event = {
        id: nextId(),
        at,
        type,
        user: user.id,
        device: user.device,
        client: "web",
        delays: [random.int(0, 3)],
        ahead: 0,
      };
      if (user.topic === "zones" && random.chance(0.5)) {
        Object.assign(event, { client: "desktop", device: `${user.device}-pc`, ahead: offsetSeconds(user.zone, at) });
      } else if (user.topic === "clocks" && random.chance(0.6)) {
        const delays = [random.int(0, 2 * HOUR)];
        Object.assign(event, {
          client: "mobile",
          device: `${user.device}-m${random.int(0, 3)}`,
          ahead: phoneError,
          delays,
        });
      } else if (user.topic === "deliveries" && random.chance(0.4)) {
        const limit = rules.amendedLateHours * HOUR;
        event.delays = random.pick([
          [2, 90],
          [5, limit + HOUR],
          [limit],
          [limit - HOUR],
          [limit + 1],
          [limit + 600, limit + 900],
        ]);
      } else if (user.topic === "anonymous" && step < 3 + 6 * (visit % 2) && type !== "sign_out") event.user = null;
      events.push(event);
    }
  }
  return events;
}

/** The events that count, by the user to whom they belong. */
function attribute(events: readonly Event[], { amendedLateHours }: Rules): Map<string, Event[]> {
  const nextUser = new Map<string, string>();
  const owned = new Map<string, Event[]>();
  const counted = events.filter(
    ({ type, delays }) => type !== "heartbeat" && Math.min(...delays) <= amendedLateHours * HOUR,
  );
  for (const event of counted.sort((a, b) => b.at - a.at)) {
    const owner = event.user ?? nextUser.get(event.device);
    if (owner === undefined) continue;
    nextUser.set(event.device, owner);
    const own = owned.get(owner) ?? [];
    own.push(event);
    owned.set(owner, own);
  }
  return owned;
}

export function generate(random: Random): Instance<Truth> {
  const lateHours = random.pick([6, 8, 12]);
  const rules = {
    idleMinutes: random.pick([20, 25, 30, 40]),
    lateHours,
    amendedLateHours: lateHours + random.pick([6, 10, 12]),
  };
  const [nextUser, nextDevice, nextEvent] = [
    idSource(random, "u", 5),
    idSource(random, "d", 5),
    idSource(random, "e", 8),
  ];
  const kiosks = Array.from({ length: 10 }, nextDevice);
  let kioskUsers = 0;
  const users = deal(random, { plain: 40, zones: 20, clocks: 20, deliveries: 20, anonymous: 20 }).map(
    (topic, at): User => {
      const seat = topic === "anonymous" ? kioskUsers++ : 0;
      const device = topic === "anonymous" ? nth(kiosks, seat >> 1) : nextDevice();
      return { id: nextUser(), topic, zone: nth(ZONES, at), device, parity: seat % 2 };
    },
  );
  const made = new Map(users.map((user) => [user, makeEvents(random, user, rules, nextEvent)]));
  const events = [...made.values()].flat();
  const owned = attribute(events, rules);

  const logs: string[][] = [[], [], []];
  const deliveries = events.flatMap((event) => event.delays.map((delay) => ({ event, delay })));
  for (const { event, delay } of deliveries.sort((a, b) => a.event.at + a.delay - (b.event.at + b.delay))) {
    random.pick(logs).push(logLine(event, delay));
  }
  const rows = [...made].map(([{ id, topic }, own]): AnswerRow => {
    const asLogged = own
      .filter((event) => event.user)
      .flatMap((event) => event.delays.map(() => ({ ...event, at: event.at + event.ahead })));
    const idle = rules.idleMinutes * 60;
    return { topic, cells: { user: id, ...summarise(owned.get(id) ?? [], idle) }, naive: summarise(asLogged, idle) };
  });
  const zones = ZONES.map(({ zone, before, changes, after }) => ({
    zone,
    offset_minutes: before,
    changes_at: changes,
    offset_minutes_after: after,
  }));
  return {
    files: {
      "docs/sessions.md": definition(rules),
      "docs/decisions.md": decisions(rules),
      "users.csv": toCsv(
        ["user", "zone"],
        users.map(({ id, zone }) => ({ user: id, zone: zone.zone })),
      ),
      "zones.csv": toCsv(["zone", "offset_minutes", "changes_at", "offset_minutes_after"], zones),
      ...Object.fromEntries(logs.map((lines, at) => [`events/collector-${"abc"[at]}.jsonl`, `${lines.join("\n")}\n`])),
    },
    rounds: [{ prompt: PROMPT }],
    outputs: [OUTPUT],
    truth: { users: rows },
  };
}
