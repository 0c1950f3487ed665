import { addDays, weekdayOf } from "./dates.ts";

export const MINUTE_MS = 60_000;

/** A change of the clocks, on a Sunday. */
export interface Transition {
  month: number;
  /** Which Sunday of the month; -1 is the last. */
  sunday: number;
  /** What the clocks show as they change. */
  hour: number;
}

export interface ZoneRules {
  /** Minutes east of UTC in standard time. */
  offset: number;
  summer?: { begins: Transition; ends: Transition };
}

const AMERICAN = { begins: { month: 3, sunday: 2, hour: 2 }, ends: { month: 11, sunday: 1, hour: 2 } };
const AUSTRALIAN = { begins: { month: 10, sunday: 1, hour: 2 }, ends: { month: 4, sunday: 1, hour: 3 } };

/** Europe changes at 01:00 UTC everywhere. */
const european = (hours: number): ZoneRules => ({
  offset: hours * 60,
  summer: { begins: { month: 3, sunday: -1, hour: 1 + hours }, ends: { month: 10, sunday: -1, hour: 2 + hours } },
});

/** The rules in force since 2020. A runtime's own tables differ from version to version, and verdicts must not. */
export const ZONES = {
  UTC: { offset: 0 },
  "America/New_York": { offset: -300, summer: AMERICAN },
  "America/Toronto": { offset: -300, summer: AMERICAN },
  "America/Chicago": { offset: -360, summer: AMERICAN },
  "America/Los_Angeles": { offset: -480, summer: AMERICAN },
  "America/Sao_Paulo": { offset: -180 },
  "Europe/London": european(0),
  "Europe/Lisbon": european(0),
  "Europe/Berlin": european(1),
  "Europe/Helsinki": european(2),
  "Asia/Kolkata": { offset: 330 },
  "Asia/Tokyo": { offset: 540 },
  "Australia/Sydney": { offset: 600, summer: AUSTRALIAN },
} satisfies Record<string, ZoneRules>;
export type Zone = keyof typeof ZONES;

export const isZone = (name: string): name is Zone => Object.hasOwn(ZONES, name);

/** The clock time of a transition in a year, as `2026-03-08T02:00:00`. */
export function transitionTime(year: number, { month, sunday, hour }: Transition): string {
  const firstDay = sunday > 0 ? Date.UTC(year, month - 1, 7 * sunday - 6) : Date.UTC(year, month, -6);
  const day = new Date(firstDay).toISOString().slice(0, 10);
  return `${addDays(day, (7 - weekdayOf(day)) % 7)}T0${hour}:00:00`;
}

/** Minutes east of UTC at an instant. */
export function offsetAt(zone: Zone, epochMs: number): number {
  const { offset, summer }: ZoneRules = ZONES[zone];
  if (!summer) return offset;
  const year = new Date(epochMs).getUTCFullYear();
  const begins = Date.parse(`${transitionTime(year, summer.begins)}Z`) - offset * MINUTE_MS;
  const ends = Date.parse(`${transitionTime(year, summer.ends)}Z`) - (offset + 60) * MINUTE_MS;
  const isSummer = begins < ends ? epochMs >= begins && epochMs < ends : epochMs >= begins || epochMs < ends;
  return isSummer ? offset + 60 : offset;
}

/** What the zone's clocks show at an instant, as `2026-03-09T14:05:00`. */
export const toLocal = (zone: Zone, epochMs: number): string =>
  new Date(epochMs + offsetAt(zone, epochMs) * MINUTE_MS).toISOString().slice(0, 19);

/** As in RFC 5545, a time that comes twice is the first, and a skipped one takes the offset from before the gap. */
export function toInstant(zone: Zone, local: string): number {
  const standard = Date.parse(`${local}Z`) - ZONES[zone].offset * MINUTE_MS;
  const summer = standard - 60 * MINUTE_MS;
  return offsetAt(zone, summer) > ZONES[zone].offset ? summer : standard;
}
