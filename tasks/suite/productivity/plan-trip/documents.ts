import { HOTEL_AFTER, HOUR, MARGIN, MAX_LEGS, PLAN } from "./model.ts";

export const PROMPT = `Ten of us have client meetings coming up, listed in trips.csv. For each person, please find the cheapest way there that our travel policy allows. Only the outward journey matters. Everything that the travel agent sent is in agent/; the timetable was printed before the notices came, and they are numbered from the oldest.

Write ${PLAN} like this, with the services in the order of travel and the whole cost in euros:

{"trips": [{"traveller": "ada.novak", "services": ["S12345", "S23456"], "cost": 214}]}`;

export const policy = (rest: number): string => `# Travel policy

Every time in every file is local to the place that it concerns.

1. A journey has at most ${MAX_LEGS} services, and does not start before the traveller is free to leave.
2. Between two services, allow at least the minimum connection time of the city where you change.
3. Arrive at least ${MARGIN} minutes before the meeting.
4. If any of your services leaves at 22:00 or later, or before 06:00, arrive at least ${rest / HOUR} hours before the meeting.
5. Any wait of more than ${HOTEL_AFTER / HOUR} hours, between services or before the meeting, means a hotel in that city. We pay its rate once, however long the wait.
6. The cost of a journey is its fares, its hotels, and the carrier's fee for each bag on each service.
`;

export const NOTICES = {
  cancelled: [
    "{id} will not operate.",
    "Owing to a crew shortage, {id} has been withdrawn.",
    "There are no seats left on {id}.",
  ],
  delayed: [
    "{id} now leaves, and arrives, {minutes} minutes later than printed.",
    "Please add {minutes} minutes to both the departure and the arrival of {id}.",
  ],
  connection: [
    "While the building work lasts, which is all of this year, allow {minutes} minutes to change in {city}.",
  ],
  bags: ["{carrier} has put its charge for a bag up to {fee} euros, with immediate effect."],
};
