import { label } from "../../../kit/answers.ts";
import { type CalendarEvent, readCalendar } from "../../../kit/calendar.ts";
import { isoSeconds } from "../../../kit/dates.ts";
import { once, sameRows, show } from "../../../kit/judge.ts";
import type { Check, Trial, Validator } from "../../../kit/task.ts";
import type { Span } from "./diary.ts";
import { INVITES, type Meeting, type Trap, type Truth } from "./generate.ts";

const eventsOf = once(({ files }: Trial<Truth>) => readCalendar(files, INVITES));

const byTitle = (meetings: Meeting[]) => new Map(meetings.map((meeting) => [label(meeting.title), meeting]));
const key = (event: CalendarEvent) => label(event.summary);

const spell = (spans: Span[]) =>
  spans.map(({ start, end }) => `${isoSeconds(start)} for ${(end - start) / 60_000} min`).join(", ");

function timeFault(event: CalendarEvent, meeting: Meeting): string | null {
  const [found, wanted] = [spell(event.occurrences), spell(meeting.occurrences)];
  return found === wanted ? null : `expected ${wanted}, found ${found || event.faults[0] || "no occurrence"}`;
}

const slots = (trap: Trap, about: string): Check<Truth> => ({
  about,
  weight: 2,
  mode: "evidence",
  judge(trial) {
    const expected = byTitle(trial.truth.meetings.filter((meeting) => meeting.trap === trap));
    const given = eventsOf(trial).filter((event) => expected.has(key(event)));
    return sameRows({ items: "slots", expected, given, key, differs: timeFault });
  },
});

export const validator: Validator<Truth> = {
  version: 1,
  checks: {
    zones: slots("zones", "Recurring entries are read in their own zones"),
    exceptions: slots("exceptions", "Moved, dropped and ended occurrences are respected"),
    availability: slots("availability", "Leave blocks a day; cancelled, free and declined entries block nothing"),
    series: slots("series", "Weekly meetings keep the organiser's clock time and fit every week"),
    invitations: {
      about: "Each request is one valid event with the right people",
      weight: 1,
      mode: "contract",
      judge(trial) {
        const given = eventsOf(trial);
        const differs = (event: CalendarEvent, { organiser, guests }: Meeting) => {
          const invited = [...new Set(event.attendees)].filter((email) => email !== organiser).sort();
          if (event.organizer !== organiser) return `expected ${organiser} to organise, found ${show(event.organizer)}`;
          if (invited.join() !== guests.toSorted().join())
            return `expected ${guests.join(" and ")}, found ${show(invited)}`;
          if (given.some((other) => other !== event && other.uid === event.uid)) return "its UID is not its own";
          return event.faults[0] ?? null;
        };
        return sameRows({ items: "invitations", expected: byTitle(trial.truth.meetings), given, key, differs });
      },
    },
  },
};
