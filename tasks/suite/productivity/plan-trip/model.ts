import { sum } from "../../../kit/numbers.ts";

export const PLAN = "itineraries.json";
export const HOUR = 60;
export const DAY = 24 * HOUR;
export const MAX_LEGS = 3;
export const MARGIN = 90;
export const HOTEL_AFTER = 8 * HOUR;

export type Topic = "connections" | "rest" | "bags" | "hotels" | "notices";

export interface City {
  /** Minutes east of UTC. */
  offset: number;
  connection: number;
  hotel: number;
}

/** Times are minutes from midnight UTC on the first day, and money is in whole euros. */
export interface Leg {
  id: string;
  from: string;
  to: string;
  departs: number;
  arrives: number;
  fare: number;
  bagFee: number;
  isCancelled: boolean;
}

export interface Network {
  cities: Record<string, City>;
  /** The rest that is due after a night departure. */
  rest: number;
  legs: Leg[];
}

export interface Trip {
  traveller: string;
  from: string;
  to: string;
  ready: number;
  meeting: number;
  bags: number;
}

export interface Truth extends Network {
  trips: (Trip & { topic: Topic; cost: number; best: string[]; decoy: string[] })[];
}

export const cityOf = ({ cities }: Network, name: string): City => cities[name] as City;

function isAtNight(network: Network, leg: Leg): boolean {
  const clock = (leg.departs + cityOf(network, leg.from).offset + DAY) % DAY;
  return clock < 6 * HOUR || clock >= 22 * HOUR;
}

/** The first rule that an itinerary breaks. */
export function faultOf(network: Network, trip: Trip, legs: readonly Leg[]): string | null {
  if (legs.length > MAX_LEGS) return `it has over ${MAX_LEGS} legs`;
  let [place, now] = [trip.from, trip.ready];
  for (const [at, leg] of legs.entries()) {
    if (leg.isCancelled) return `${leg.id} is cancelled`;
    if (leg.from !== place) return `${leg.id} does not leave from ${place}`;
    if (leg.departs < now + (at === 0 ? 0 : cityOf(network, place).connection)) return `${leg.id} leaves too early`;
    [place, now] = [leg.to, leg.arrives];
  }
  if (place !== trip.to) return `it ends in ${place}, not ${trip.to}`;
  const needed = legs.some((leg) => isAtNight(network, leg)) ? network.rest : MARGIN;
  return trip.meeting - now < needed
    ? `it leaves ${trip.meeting - now} minutes before the meeting, not ${needed}`
    : null;
}

export const costOf = (network: Network, trip: Trip, legs: readonly Leg[]): number =>
  sum(
    legs.map((leg, at) => {
      const wait = (legs[at + 1]?.departs ?? trip.meeting) - leg.arrives;
      return leg.fare + trip.bags * leg.bagFee + (wait > HOTEL_AFTER ? cityOf(network, leg.to).hotel : 0);
    }),
  );

export function cheapest(network: Network, trip: Trip): { cost: number; legs: Leg[] } {
  const departures = new Map(
    Object.keys(network.cities).map((city) => [city, network.legs.filter((leg) => leg.from === city)]),
  );
  let best = { cost: Number.POSITIVE_INFINITY, legs: [] as Leg[] };
  function extend(legs: Leg[], place: string, now: number, fares: number): void {
    if (place === trip.to && faultOf(network, trip, legs) === null) {
      const cost = costOf(network, trip, legs);
      if (cost < best.cost) best = { cost, legs };
    }
    if (legs.length === MAX_LEGS) return;
    for (const leg of departures.get(place) ?? []) {
      const isPromising = leg.departs >= now && leg.arrives <= trip.meeting && fares + leg.fare < best.cost;
      if (isPromising) extend([...legs, leg], leg.to, leg.arrives, fares + leg.fare);
    }
  }
  extend([], trip.from, trip.ready, 0);
  return best;
}
