import { nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Instance } from "../../../kit/task.ts";
import { drawChart } from "./charts.ts";
import { drawPlan, type Room } from "./plan.ts";

export const SURVEY = "survey.json";

export interface SurveyedRoom extends Room {
  heating: number;
  hours: number;
}
export interface Truth {
  rooms: SurveyedRoom[];
}

const NAMES = [
  "Alder",
  "Ash",
  "Beech",
  "Birch",
  "Cedar",
  "Elm",
  "Fir",
  "Hazel",
  "Holly",
  "Larch",
  "Lime",
  "Maple",
  "Oak",
  "Pine",
  "Rowan",
  "Yew",
];

export function generate(random: Random): Instance<Truth> {
  const names = random.sample(NAMES, 9);
  const plan = drawPlan(random, names);
  const uses = [random.pick(["Lights", "Sockets"]), "Heating", "Cooling"];
  const energyStep = random.pick([50, 100, 250]);
  const energy = names.map(() => uses.map(() => (random.int(2, 10) * energyStep) / 5));
  const years = ["2022", "2023", "2024"];
  const year = random.int(0, 2);
  const hourStep = random.pick([5, 10]);
  const lowest = hourStep * random.int(3, 9);
  const hours = names.map(() => years.map(() => lowest + (random.int(2, 29) * hourStep) / 5));
  const rooms = plan.rooms.map((room, at) => ({
    ...room,
    heating: nth(nth(energy, at), 1),
    hours: nth(nth(hours, at), year) * 10,
  }));
  const prompt = `We are subletting the second floor, and the consultant who surveyed it left us only the three pictures in survey/. Please get the figures back out of them into ${SURVEY}, one item for each room:

{"rooms": [{"name": "Willow", "area": 42.5, "desks": 3, "doors": ["Aspen", "Plane"], "heating": 350, "hours": 620}]}

- area: square metres, measured between the centre lines of the walls
- desks: how many the room has
- doors: the rooms that it has a door to
- heating: the kWh that it used for heating
- hours: the hours for which it was booked in ${years[year]}

The pictures are drawn exactly to scale. Every bar, and every part of one, is a whole number of fifths of the distance between gridlines.`;
  return {
    files: {
      "survey/floor-plan.png": plan.png,
      "survey/energy.png": drawChart(random, {
        title: "Energy by room (kWh)",
        series: uses,
        rooms: names,
        values: energy,
        lowest: 0,
        step: energyStep,
        isStacked: true,
      }),
      "survey/bookings.png": drawChart(random, {
        title: "Time booked (tens of hours)",
        series: years,
        rooms: names,
        values: hours,
        lowest,
        step: hourStep,
        isStacked: false,
      }),
    },
    rounds: [{ prompt }],
    outputs: [SURVEY],
    truth: { rooms },
  };
}
