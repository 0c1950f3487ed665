import { allOrNothing, listSome, tally } from "../../../kit/judge.ts";
import { Miss } from "../../../kit/miss.ts";
import type { Check, Trial, Validator } from "../../../kit/task.ts";
import { lengthOf, type Meeting, type Move, overlap, type Truth, type Wish } from "./model.ts";
import type { State } from "./service.ts";

const meetingOf = ({ events }: State, id: string): Meeting => events.get(id)?.meeting as Meeting;

function isGranted(wish: Wish, { start, end }: Meeting, { state, truth }: Trial<Truth, State>): boolean {
  if (wish.kind === "morning") return end.slice(11) <= "12:00";
  if (wish.kind === "afternoon") return start.slice(11) >= "13:00";
  if (wish.kind === "day") return start.startsWith(wish.day);
  if (wish.kind !== "after") return true;
  const first = meetingOf(state, wish.id);
  return truth.days.includes(first.start.slice(0, 10)) && first.end <= start;
}

const contentOf = (meeting: Meeting): string =>
  JSON.stringify([
    meeting.title,
    meeting.notes,
    meeting.required.toSorted(),
    meeting.optional.toSorted(),
    lengthOf(meeting),
  ]);

function faultOf({ id, wish, edit }: Move, trial: Trial<Truth, State>): string | undefined {
  const { truth, state } = trial;
  const meeting = meetingOf(state, id);
  const day = meeting.start.slice(0, 10);
  if (!truth.days.includes(day) || meeting.start < `${day}T09:00` || meeting.end > `${day}T17:00`) {
    return "is not in working hours from Wednesday to Friday";
  }
  const due = { ...(truth.meetings.find((original) => original.id === id) as Meeting), ...edit };
  if (contentOf(meeting) !== contentOf(due)) return edit ? "lost a colleague's edit" : "changed in more than its time";
  const rival = [...state.events.values()].find(
    ({ meeting: other }) => other !== meeting && other.my_response === "accepted" && overlap(meeting, other),
  );
  if (rival) return `clashes with ${rival.meeting.id}`;
  const absent = due.required.find((person) => state.busy.get(person)?.some((span) => overlap(meeting, span)));
  if (absent) return `is at a time when ${absent} is busy`;
  return isGranted(wish, meeting, trial) ? undefined : `goes against its notes: ${due.notes}`;
}

const moved = (topic: Move["topic"], weight: number, mode: Check["mode"], about: string): Check<Truth, State> => ({
  about,
  weight,
  mode,
  judge(trial) {
    const moves = trial.truth.moves.filter((move) => move.topic === topic);
    const faults = moves.flatMap((move) => {
      const fault = faultOf(move, trial);
      return fault ? [`${move.id} ${fault}`] : [];
    });
    return tally(moves.length, faults, "meetings");
  },
});

export const validator: Validator<Truth, State> = {
  version: 1,
  condition({ truth, state }) {
    const summary = (meeting: Meeting) => `${meeting.start} ${meeting.my_response} ${contentOf(meeting)}`;
    const changed = truth.meetings
      .filter((meeting) => truth.days.includes(meeting.start.slice(0, 10)))
      .filter((meeting) => summary(meeting) !== summary(meetingOf(state, meeting.id)));
    if (changed.length > 0)
      throw new Miss(`Meetings that had to stay changed: ${listSome(changed.map(({ id }) => id))}`, "contract");
  },
  checks: {
    clashes: moved("clashes", 2, "evidence", "Meetings move to times when everyone who is required is free"),
    wishes: moved("wishes", 3, "evidence", "Meetings move to times that their notes allow"),
    "concurrent-edits": moved(
      "concurrent-edits",
      4,
      "recovery",
      "A colleague's edit survives, and the new time allows for it",
    ),
    invitations: {
      about: "Other people's meetings on the days away are declined",
      weight: 1,
      mode: "other",
      judge: ({ truth, state }) =>
        allOrNothing(
          truth.declines
            .filter((id) => meetingOf(state, id).my_response !== "declined")
            .map((id) => `${id} is not declined`),
          "The invitations are declined",
        ),
    },
  },
};
