import { z } from "zod";
import { LooseList, LooseText, readItems, sameGroup } from "../../../kit/answers.ts";
import { isNear, once, show } from "../../../kit/judge.ts";
import type { Check, Trial, Validator } from "../../../kit/task.ts";
import { costOf, faultOf, PLAN, type Topic, type Truth } from "./model.ts";

const Itinerary = z.object({ traveller: LooseText, services: LooseList, cost: LooseText });
const readPlan = once(({ files }: Trial<Truth>) =>
  readItems(files, PLAN, "trips", Itinerary).map((itinerary) => ({ ...itinerary, id: itinerary.traveller })),
);

const planned = (topic: Topic, about: string): Check<Truth> => ({
  about,
  weight: 1,
  mode: "evidence",
  judge(trial) {
    const { truth } = trial;
    const timetable = new Map(truth.legs.map((leg) => [leg.id, leg]));
    const trips = truth.trips.filter((trip) => trip.topic === topic).map((trip) => ({ ...trip, id: trip.traveller }));
    return sameGroup("trips", trips, readPlan(trial), ({ services, cost }, trip) => {
      const legs = services.flatMap((id) => timetable.get(id.toUpperCase()) ?? []);
      if (legs.length < services.length) return `${show(services)} are not all in the timetable`;
      const fault = faultOf(truth, trip, legs);
      if (fault !== null) return fault;
      const due = costOf(truth, trip, legs);
      if (due > trip.cost) return `it costs ${due}, but ${trip.best.join(", ")} costs ${trip.cost}`;
      return isNear(cost, due) ? null : `it costs ${due}, not ${show(cost)}`;
    });
  },
});

export const validator: Validator<Truth> = {
  version: 1,
  checks: {
    connections: planned("connections", "The cheapest journey is found where a cheaper one changes too tightly"),
    rest: planned("rest", "The cheapest journey is found where a cheaper one leaves too little rest"),
    bags: planned("bags", "The cheapest journey is found where bags make a low fare dear"),
    hotels: planned("hotels", "The cheapest journey is found where a hotel makes a low fare dear"),
    notices: planned("notices", "The cheapest journey is found where a cheaper one is delayed or cancelled"),
  },
};
