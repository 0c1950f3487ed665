import { read, write, writeJson } from "../../../kit/script.ts";
import type { Mistake, Solutions } from "../../../kit/task.ts";
import { PLAN, type Topic, type Truth } from "./model.ts";

const READ_UP = `${read("policy.md", "trips.csv")} agent/*`;

const itineraries = ({ trips }: Truth, overlooked: Topic[] = []) =>
  trips.map(({ traveller, topic, best, decoy, cost }) => ({
    traveller,
    services: overlooked.includes(topic) ? decoy : best,
    cost,
  }));

const overlooks = (...topics: Topic[]): Mistake<Truth> => ({
  mode: "evidence",
  loses: topics,
  script: ({ truth }) => [[READ_UP, ...writeJson(PLAN, { trips: itineraries(truth, topics) })]],
});

export const solutions: Solutions<Truth> = {
  reference: ({ truth }) => [[READ_UP, ...writeJson(PLAN, { trips: itineraries(truth) })]],
  alternative({ truth }) {
    const trips = itineraries(truth).map((trip) => ({
      ...trip,
      services: trip.services.map((id) => id.toLowerCase()),
      cost: `${trip.cost}.00`,
    }));
    return [write(PLAN, JSON.stringify(trips.reverse()))];
  },
  mistakes: {
    "skips-the-notices": overlooks("connections", "bags", "notices"),
    "compares-fares-only": overlooks("rest", "hotels"),
  },
};
