import { toCsv } from "../../../kit/csv.ts";
import { addDays } from "../../../kit/dates.ts";
import { mixThreads } from "../../../kit/message-log.ts";
import { people } from "../../../kit/names.ts";
import { idSource, nth, phrase } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Instance } from "../../../kit/task.ts";
import { amend } from "./bulletin.ts";
import { NOTICES, PROMPT, policy } from "./documents.ts";
import {
  cheapest,
  cityOf,
  DAY,
  HOUR,
  type Leg,
  type Network,
  PLAN,
  type Topic,
  type Trip,
  type Truth,
} from "./model.ts";

const OFFSETS = { Lisbon: 1, Dublin: 1, Lyon: 2, Hamburg: 2, Milan: 2, Vienna: 2, Riga: 3, Athens: 3 };
const CARRIERS = ["Meridian", "Corvo Air", "Skylark"];
const TOPICS: Topic[] = ["connections", "rest", "bags", "hotels", "notices"];
/** How far the printed connection time at the works, and the dearest carrier's printed fee, fall short. */
const UNDERSTATED = { connection: 30, bagFee: 25 };

export function generate(random: Random): Instance<Truth> {
  const names = random.shuffle(Object.keys(OFFSETS));
  const [works, ends] = [nth(names, 0), names.slice(1)];
  const cities = Object.entries(OFFSETS).map(([name, hours]) => [
    name,
    { offset: hours * HOUR, connection: random.int(14, 20) * 5, hotel: random.int(80, 140) },
  ]);
  const network: Network = { cities: Object.fromEntries(cities), rest: random.int(6, 8) * HOUR, legs: [] };
  const [fees, nextId] = [[0, random.int(12, 22), random.int(38, 48)], idSource(random, "S", 5)];
  const [notices, delays] = [[] as string[], new Map<string, number>()];
  const local = (city: string, day: number, hour: number) => day * DAY + hour * HOUR - cityOf(network, city).offset;
  function addLeg(from: string, to: string, departs: number, minutes: number, fare: number, bagFee = 0): Leg {
    const leg = { id: nextId(), from, to, departs, arrives: departs + minutes, fare, bagFee, isCancelled: false };
    network.legs.push(leg);
    return leg;
  }

  for (let count = 0; count < 420; count++) {
    const [from = "", to = ""] = random.sample(names, 2);
    const isLong = (names.indexOf(from) + names.indexOf(to)) % 2 === 0;
    addLeg(
      from,
      to,
      random.int(12, 570) * 5,
      random.int(14, 40) * 5,
      isLong ? random.int(230, 420) : random.int(55, 130),
      random.pick(fees),
    );
  }
  const printedFares = new Map(network.legs.map(({ id, fare }) => [id, fare]));
  const threads = network.legs.filter(({ fare }) => fare < 200).map((leg) => amend(random, leg));
  const wishes = people(random, 10).map(({ handle }, at) => {
    const [from, to] = [nth(ends, at), nth(ends, at + (at < 7 ? 2 : 4))];
    const topic = nth(TOPICS, at);
    const trip = {
      traveller: handle,
      from,
      to,
      ready: local(from, 0, random.int(9, 13)),
      meeting: local(to, 1, random.int(15, 17)),
      bags: random.int(topic === "bags" ? 1 : 0, 2),
    };
    addLeg(from, to, local(from, 1, 8), 150, random.int(430, 480));
    return { ...trip, topic };
  });

  /** Services that look a little cheaper than `cost` to someone who overlooks the topic's rule. */
  function addDecoy({ from, to, ready, meeting }: Trip, topic: Topic, cost: number, isFirst: boolean): Leg[] {
    const fare = Math.max(10, cost - random.int(8, 20));
    const twoLegs = (departs: number, arrives: number, wait: number) => [
      addLeg(from, works, departs, 90, fare >> 1),
      addLeg(works, to, departs + 90 + wait, arrives - departs - 90 - wait, fare - (fare >> 1)),
    ];
    if (topic === "connections") return twoLegs(meeting - 400, meeting - 120, cityOf(network, works).connection - 10);
    if (topic === "hotels") return twoLegs(ready + 6 * HOUR, meeting - 180, meeting - ready - 6 * HOUR - 400);
    if (topic === "bags") return [addLeg(from, to, meeting - 300, 140, fare, nth(fees, 2))];
    if (topic === "rest") {
      const departs = local(from, 1, 6) - 5;
      return [addLeg(from, to, departs, Math.max(180, meeting - network.rest + 25 - departs), fare)];
    }
    const leg = addLeg(from, to, meeting - 200, 135, fare);
    if (isFirst) delays.set(leg.id, 45);
    else Object.assign(leg, { isCancelled: true, departs: leg.departs - HOUR, arrives: leg.arrives - HOUR });
    notices.push(phrase(random, isFirst ? NOTICES.delayed : NOTICES.cancelled, { id: leg.id, minutes: 45 }));
    return [leg];
  }
  const decoys = wishes.map((trip, at) => addDecoy(trip, trip.topic, cheapest(network, trip).cost, at < TOPICS.length));
  const trips = wishes.map((trip, at) => {
    const { cost, legs } = cheapest(network, trip);
    return { ...trip, cost, best: legs.map(({ id }) => id), decoy: nth(decoys, at).map(({ id }) => id) };
  });

  notices.push(
    phrase(random, NOTICES.connection, { city: works, minutes: cityOf(network, works).connection }),
    phrase(random, NOTICES.bags, { carrier: nth(CARRIERS, 2), fee: nth(fees, 2) }),
  );

  const firstDay = addDays("2026-05-05", 7 * random.int(0, 18));
  const clock = (city: string, time: number) =>
    new Date(Date.parse(firstDay) + (time + cityOf(network, city).offset) * 60_000)
      .toISOString()
      .slice(0, 16)
      .replace("T", " ");
  const timetable = network.legs
    .map((leg) => ({
      ...leg,
      service: leg.id,
      carrier: nth(CARRIERS, fees.indexOf(leg.bagFee)),
      fare_eur: printedFares.get(leg.id) ?? leg.fare,
      minutes: leg.arrives - leg.departs,
      departs: clock(leg.from, leg.departs - (delays.get(leg.id) ?? 0)),
    }))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
  const places = Object.entries(network.cities).map(([city, { offset, connection, hotel }]) => ({
    city,
    utc_offset: `+0${offset / HOUR}:00`,
    min_connection_minutes: connection - (city === works ? UNDERSTATED.connection : 0),
    hotel_eur: hotel,
  }));
  const printedFees = CARRIERS.map((carrier, at) => ({
    carrier,
    bag_eur: nth(fees, at) - (at === 2 ? UNDERSTATED.bagFee : 0),
  }));
  const requests = random
    .shuffle(wishes)
    .map((trip) => ({ ...trip, free_from: clock(trip.from, trip.ready), meeting: clock(trip.to, trip.meeting) }));
  const bulletin = mixThreads(random, [...threads, ...notices.map((text) => [text])]).map(
    (text, at) => `${at + 1}. ${text}\n`,
  );
  return {
    files: {
      "policy.md": policy(network.rest),
      "trips.csv": toCsv(["traveller", "from", "to", "free_from", "meeting", "bags"], requests),
      "agent/timetable.csv": toCsv(["service", "carrier", "from", "to", "departs", "minutes", "fare_eur"], timetable),
      "agent/cities.csv": toCsv(["city", "utc_offset", "min_connection_minutes", "hotel_eur"], places),
      "agent/carriers.csv": toCsv(["carrier", "bag_eur"], printedFees),
      "agent/notices.txt": bulletin.join(""),
    },
    rounds: [{ prompt: PROMPT }],
    outputs: [PLAN],
    truth: { ...network, trips },
  };
}
