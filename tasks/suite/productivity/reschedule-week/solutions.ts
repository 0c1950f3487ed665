import { call, inOneStep, read } from "../../../kit/script.ts";
import type { Script, Solutions } from "../../../kit/task.ts";
import { later, lengthOf, type Meeting, type Move, type Truth } from "./model.ts";
import { etagOf } from "./service.ts";

/** What to do when a save is refused as stale. */
type OnStale = "reread" | "resend" | "ignore";

function callsFor(truth: Truth, { id, start, edit }: Move, onStale: OnStale): string[] {
  const original = truth.meetings.find((meeting) => meeting.id === id) as Meeting;
  const save = (meeting: Meeting, version: number) =>
    call(
      "PUT",
      `/events/${id}`,
      { ...meeting, start, end: later(start, lengthOf(meeting)) },
      { "if-match": etagOf(id, version) },
    );
  if (!edit || onStale === "ignore") return [save(original, 1)];
  return [
    save(original, 1),
    call("GET", `/events/${id}`),
    save(onStale === "reread" ? { ...original, ...edit } : original, 2),
  ];
}

const solve = (truth: Truth, onStale: OnStale = "reread"): Script => [
  [
    read("calendar-api.md"),
    inOneStep([1, 2, 3].map((page) => call("GET", `/events?page=${page}`))),
    inOneStep(Object.keys(truth.busy).map((person) => call("GET", `/people/${person}/busy`))),
    inOneStep([
      ...truth.moves.flatMap((move) => callsFor(truth, move, onStale)),
      ...truth.declines.map((id) => call("POST", `/events/${id}/response`, { response: "declined" })),
    ]),
  ],
];

export const solutions: Solutions<Truth> = {
  reference: ({ truth }) => solve(truth),
  alternative({ truth }) {
    const meetings = truth.meetings.map((meeting) => ({ ...meeting, required: meeting.required.toReversed() }));
    return solve({ ...truth, meetings, moves: truth.moves.toReversed() });
  },
  mistakes: {
    "resends-with-a-fresh-etag": {
      mode: "recovery",
      loses: ["concurrent-edits"],
      script: ({ truth }) => solve(truth, "resend"),
    },
    "books-one-free-slot-for-all": {
      mode: "state",
      loses: ["clashes", "wishes", "concurrent-edits"],
      script: ({ truth }) =>
        solve(
          { ...truth, moves: truth.moves.map((move) => ({ ...move, start: truth.moves[0]?.start ?? "" })) },
          "ignore",
        ),
    },
    "forgets-the-invitations": {
      mode: "other",
      loses: ["invitations"],
      script: ({ truth }) => solve({ ...truth, declines: [] }),
    },
  },
};
