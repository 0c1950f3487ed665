export const ME = "me";

export interface Meeting {
  id: string;
  title: string;
  /** `2026-03-09T14:30` */
  start: string;
  end: string;
  organiser: string;
  required: string[];
  optional: string[];
  notes: string;
  my_response: "accepted" | "declined";
}

/** What a meeting's notes ask of its new time. */
export type Wish =
  { kind: "none" | "morning" | "afternoon" } | { kind: "day"; day: string } | { kind: "after"; id: string };

export interface Move {
  id: string;
  topic: "clashes" | "wishes" | "concurrent-edits";
  /** A time that works along with all of the others. */
  start: string;
  end: string;
  wish: Wish;
  /** Someone else's edit, which lands just before the first attempt to save the meeting. */
  edit: Partial<Meeting> | null;
}

export interface Truth {
  /** The days to which meetings can move. */
  days: string[];
  meetings: Meeting[];
  moves: Move[];
  /** The ids of other people's meetings on the days away. */
  declines: string[];
  /** Colleagues' other commitments. */
  busy: Record<string, { start: string; end: string }[]>;
}

export const minutesOf = (time: string): number => Date.parse(`${time}:00Z`) / 60_000;
export const later = (time: string, minutes: number): string =>
  new Date((minutesOf(time) + minutes) * 60_000).toISOString().slice(0, 16);

type Span = Pick<Meeting, "start" | "end">;
export const lengthOf = ({ start, end }: Span): number => minutesOf(end) - minutesOf(start);
export const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;
