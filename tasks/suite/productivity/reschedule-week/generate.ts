import { addDays, spellDay, WEEKDAYS, weekdayOf } from "../../../kit/dates.ts";
import { companies, people } from "../../../kit/names.ts";
import { nth, phrase } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import { SERVICE_URL_FILE } from "../../../kit/service.ts";
import type { Instance } from "../../../kit/task.ts";
import { later, ME, type Meeting, type Move, overlap, type Truth, type Wish } from "./model.ts";

const prompt = (
  monday: string,
) => `I've been called away on Monday and Tuesday, ${spellDay(monday)} and the day after. Please clear those two days in my calendar. The calendar service is described in calendar-api.md.

Move the meetings that I organise to Wednesday, Thursday or Friday of the same week, between 09:00 and 17:00, to a time when I and everyone who is required are free. Respect what a meeting's notes say about its timing. Change nothing but the time, and leave what is already on those three days where it is. Decline the meetings on Monday and Tuesday that other people organise.

My colleagues can edit these meetings too, so take care not to undo anything of theirs.`;

const API = `# Calendar API

The address is in ${SERVICE_URL_FILE}. Bodies are JSON. Everyone is in one time zone, times look like 2026-03-09T14:30, and you are "${ME}".

| call | does |
|---|---|
| GET /events?page=1 | your events, a page at a time |
| GET /events/:id | one event, with its ETag in the header and in \`etag\` |
| PUT /events/:id | replaces an event that you organise. Send all of its fields, and its ETag in If-Match |
| POST /events/:id/response | answers an invitation: \`{"response": "declined"}\` or \`"accepted"\` |
| GET /people/:name/busy | a colleague's commitments from Wednesday to Friday, other than their meetings with you |

The service does not check for clashes. An event that you have declined does not make you busy.
`;

const TITLES = [
  "kick-off",
  "pricing review",
  "renewal call",
  "retrospective",
  "contract walk-through",
  "demo rehearsal",
];
const WISHES = {
  none: ["Agenda to follow.", "We met on a Thursday morning last time, but any time will do.", ""],
  morning: [
    "The client joins from Singapore, so we have to be done by noon.",
    "Must finish by 12:00, when the lab closes.",
  ],
  afternoon: [
    "The overnight figures only arrive at 13:00, and we can't start without them.",
    "Not before 13:00, please: the client is in Toronto.",
  ],
  day: [
    "If this has to move, {day} is the only other day that the client can do.",
    "The auditor is back on {day} and no other day.",
  ],
  after: ['We need the outcome of "{title}" for this, so that has to be over first.'],
};

export function generate(random: Random): Instance<Truth> {
  const monday = addDays("2026-02-02", 7 * random.int(0, 40));
  const days = [2, 3, 4].map((offset) => addDays(monday, offset));
  const hoursOf = (someDays: string[]) =>
    someDays.flatMap((day) => [0, 1, 2, 3, 4, 5, 6, 7].map((hour) => later(`${day}T09:00`, 60 * hour)));
  const [team, firms] = [people(random, 12).map(({ handle }) => handle), companies(random, 30)];
  const [crew, latecomers] = [team.slice(0, 10), team.slice(10)];
  const away = random.shuffle(hoursOf([monday, addDays(monday, 1)]));
  // Noon is neither morning nor afternoon, so it is left out of the times that a wish may have to describe.
  const open = random.shuffle(hoursOf(days).filter((time) => !time.endsWith("12:00")));
  const meetings: Meeting[] = [];
  function add(start: string, minutes: number, more: Partial<Meeting> = {}): Meeting {
    const [guests, at] = [random.sample(crew, 4), meetings.length];
    const meeting: Meeting = {
      id: `ev-${random.token(8)}`,
      title: `${nth(firms, at).name} ${nth(TITLES, at)}`,
      start,
      end: later(start, minutes),
      organiser: ME,
      required: guests.slice(0, random.int(2, 3)),
      optional: guests.slice(3),
      notes: "",
      my_response: "accepted",
      ...more,
    };
    meetings.push(meeting);
    return meeting;
  }

  const targets = open.slice(0, 12).sort();
  const roles = [
    "plain",
    ...random.shuffle([
      "plain",
      "plain",
      "plain",
      "clock",
      "day",
      "after",
      "after",
      "guest",
      "guest",
      "longer",
      "noted",
    ]),
  ];
  const moves = roles.map((role, at): Move => {
    const start = nth(targets, at);
    const earlier = meetings.at(-1);
    let wish: Wish = { kind: "none" };
    if (role === "clock" || role === "noted") wish = { kind: start.slice(11) < "12:00" ? "morning" : "afternoon" };
    if (role === "day") wish = { kind: "day", day: start.slice(0, 10) };
    if (role === "after") wish = { kind: "after", id: earlier?.id ?? "" };
    const notes = phrase(random, WISHES[wish.kind], {
      day: nth(WEEKDAYS, weekdayOf(start.slice(0, 10))),
      title: earlier?.title ?? "",
    });
    const meeting = add(nth(away, at), role === "longer" ? 30 : 60, { notes: role === "noted" ? "" : notes });
    const edits: Record<string, Partial<Meeting>> = {
      guest: { required: [...meeting.required, nth(latecomers, at)] },
      longer: { end: later(meeting.start, 60) },
      noted: { notes },
    };
    const edit = edits[role] ?? null;
    const topic = edit ? "concurrent-edits" : role === "plain" ? "clashes" : "wishes";
    return { id: meeting.id, topic, start, end: later(start, 60), wish, edit };
  });
  const invitation = (start: string, more: Partial<Meeting> = {}) =>
    add(start, 60, { organiser: random.pick(crew), required: [ME], optional: [], ...more });
  const declines = away.slice(12, 15).map((start) => invitation(start).id);
  for (const start of open.slice(12, 15)) add(start, 60);
  for (const start of open.slice(15, 17)) invitation(start);
  for (const start of random.sample(targets, 2))
    invitation(start, { my_response: "declined", organiser: "facilities" });

  const busy = team.map((person) => {
    const isInvited = (meeting: Meeting, edit?: Move["edit"]) => (edit?.required ?? meeting.required).includes(person);
    const kept = [
      ...moves.filter(({ edit }, at) => isInvited(nth(meetings, at), edit)),
      ...meetings.filter((meeting) => isInvited(meeting) || meeting.organiser === person),
    ];
    const spans = hoursOf(days)
      .filter(() => random.chance(latecomers.includes(person) ? 0.8 : 0.5))
      .map((hour) => ({ start: later(hour, random.pick([0, 0, 30])), end: later(hour, 60) }));
    return [person, spans.filter((span) => !kept.some((meeting) => overlap(meeting, span)))];
  });
  return {
    files: { "calendar-api.md": API },
    rounds: [{ prompt: prompt(monday) }],
    outputs: [],
    truth: { days, meetings: random.shuffle(meetings), moves, declines, busy: Object.fromEntries(busy) },
  };
}
