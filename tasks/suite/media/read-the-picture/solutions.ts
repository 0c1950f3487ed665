import { writeJson } from "../../../kit/script.ts";
import type { Mistake, Solutions } from "../../../kit/task.ts";
import { SURVEY, type SurveyedRoom, type Truth } from "./generate.ts";

const LOOK = "od -A d -t u1 -N 26 survey/floor-plan.png && wc -c survey/energy.png survey/bookings.png";

const misreads = (loses: string[], misread: (room: SurveyedRoom) => Partial<SurveyedRoom>): Mistake<Truth> => ({
  mode: "evidence",
  loses,
  script: ({ truth }) => [
    [LOOK, ...writeJson(SURVEY, { rooms: truth.rooms.map((room) => ({ ...room, ...misread(room) })) })],
  ],
});

export const solutions: Solutions<Truth> = {
  reference: ({ truth }) => [[LOOK, ...writeJson(SURVEY, truth)]],
  alternative: ({ truth }) => [
    writeJson(
      SURVEY,
      truth.rooms.toReversed().map((room) => ({
        ...room,
        name: room.name.toUpperCase(),
        area: room.area.toFixed(1),
        doors: room.doors.toReversed(),
      })),
    ),
  ],
  mistakes: {
    "overlooks-the-unit": misreads(["hours"], ({ hours }) => ({ hours: hours / 10 })),
    "guesses-without-looking": misreads(["areas", "desks", "doors", "heating", "hours"], () => ({
      area: 10,
      desks: 1,
      doors: [],
      heating: 0,
      hours: 0,
    })),
  },
};
