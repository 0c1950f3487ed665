import ICAL from "ical.js";
import { Miss, parsing } from "./miss.ts";
import type { Workspace } from "./workspace.ts";
import { isZone, type Transition, toInstant, transitionTime, ZONES, type Zone, type ZoneRules } from "./zones.ts";

const MAX_CALENDAR_LENGTH = 200_000;
const MAX_EVENTS = 200;
export const MAX_OCCURRENCES = 100;

/** A property in jCal form (RFC 7265): name, parameters, type and value. */
export type Property = [string, Record<string, string>, string, unknown];

export const textProperty = (name: string, text: string): Property => [name, {}, "text", text];

/** `local` is `2026-03-09T14:05:00`, or `2026-03-09` for a whole day. */
export function timeProperty(name: string, zone: Zone, local: string): Property {
  if (!local.includes("T")) return [name, {}, "date", local];
  return zone === "UTC" ? [name, {}, "date-time", `${local}Z`] : [name, { tzid: zone }, "date-time", local];
}

export const personProperty = (name: string, email: string, parameters: Record<string, string> = {}): Property => [
  name,
  parameters,
  "cal-address",
  `mailto:${email}`,
];

/** `rule` is as in a file: `FREQ=WEEKLY;COUNT=3`. */
export const ruleProperty = (rule: string): Property => ["rrule", {}, "recur", ICAL.Recur.fromString(rule).toJSON()];

function zoneComponent(zone: Zone): unknown[] {
  const { offset, summer }: ZoneRules = ZONES[zone];
  const offsetProperty = (name: string, minutes: number): Property => [
    name,
    {},
    "utc-offset",
    ICAL.UtcOffset.fromSeconds(minutes * 60).toString(),
  ];
  const observance = (name: string, from: number, to: number, change?: Transition) => [
    name,
    [
      ["dtstart", {}, "date-time", change ? transitionTime(1970, change) : "1970-01-01T00:00:00"],
      offsetProperty("tzoffsetfrom", from),
      offsetProperty("tzoffsetto", to),
      ...(change ? [ruleProperty(`FREQ=YEARLY;BYMONTH=${change.month};BYDAY=${change.sunday}SU`)] : []),
    ],
    [],
  ];
  const observances = summer
    ? [
        observance("daylight", offset, offset + 60, summer.begins),
        observance("standard", offset + 60, offset, summer.ends),
      ]
    : [observance("standard", offset, offset)];
  return ["vtimezone", [textProperty("tzid", zone)], observances];
}

/** An iCalendar file of these events, which defines every zone that they use. */
export function toIcs(events: readonly Property[][]): string {
  const zones = new Set(events.flat().map(([, parameters]) => parameters.tzid ?? ""));
  const header = [textProperty("version", "2.0"), textProperty("prodid", "-//Example//Calendar//EN")];
  const parts = [...[...zones].filter(isZone).map(zoneComponent), ...events.map((event) => ["vevent", event, []])];
  return ICAL.stringify(["vcalendar", header, parts]);
}

export interface CalendarEvent {
  uid: string;
  summary: string;
  /** Addresses are in lower case, without `mailto:`. */
  organizer: string;
  attendees: string[];
  /** In epoch milliseconds. None where the times cannot be read, and `faults` then says why. */
  occurrences: { start: number; end: number }[];
  /** What the event lacks to be valid. */
  faults: string[];
}

/** Reads the raw value, since the library would expand whatever rules the file's own VTIMEZONE holds. */
function timesOf(property: ICAL.Property | null): { zone: Zone; local: string }[] {
  const [, parameters, , ...values] = property?.toJSON() ?? [];
  return values.map((value: unknown) => {
    const text = String(value).replace(/^(\d{4}-\d\d-\d\d)$/, "$1T00:00:00Z");
    const zone = text.endsWith("Z") ? "UTC" : String(parameters.tzid);
    if (!/^[12]\d{3}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-3]):[0-5]\d:[0-5]\dZ?$/.test(text))
      throw new Miss("a time is malformed");
    if (!isZone(zone)) throw new Miss("a time is neither in UTC nor in a known TZID");
    return { zone, local: text.slice(0, 19) };
  });
}

const instantsOf = (event: ICAL.Component, name: string): number[] =>
  event
    .getAllProperties(name)
    .flatMap(timesOf)
    .map(({ zone, local }) => toInstant(zone, local));

/** Other rules can make the library search without end for a day that never comes. */
function isBounded({ freq, interval, parts }: ICAL.Recur): boolean {
  const { BYDAY = [], ...others } = parts;
  const isPlain = Object.keys(others).length === 0 && interval >= 1 && interval <= 52;
  return (
    isPlain && (freq === "WEEKLY" ? BYDAY.every((day) => day.length === 2) : freq === "DAILY" && BYDAY.length === 0)
  );
}

function ruleStarts(rule: ICAL.Recur, zone: Zone, first: string): number[] {
  if (!isBounded(rule)) throw new Miss("its RRULE is not a plain daily or weekly one");
  const until = rule.until?.toString().replace(/^(.{10})$/, "$1T23:59:59");
  const last = until ? toInstant(until.endsWith("Z") ? "UTC" : zone, until.slice(0, 19)) : Number.POSITIVE_INFINITY;
  rule.until = null;
  const times = rule.iterator(ICAL.Time.fromDateTimeString(first));
  const starts: number[] = [];
  for (let time = times.next(); time && starts.length <= MAX_OCCURRENCES; time = times.next()) {
    const start = toInstant(zone, time.toString());
    if (start > last) break;
    starts.push(start);
  }
  return starts;
}

function occurrencesOf(event: ICAL.Component): CalendarEvent["occurrences"] {
  const [first] = timesOf(event.getFirstProperty("dtstart"));
  if (!first) throw new Miss("it has no DTSTART");
  const start = toInstant(first.zone, first.local);
  const [duration, rule] = [event.getFirstPropertyValue("duration"), event.getFirstPropertyValue("rrule")];
  const length =
    duration instanceof ICAL.Duration ? duration.toSeconds() * 1000 : (instantsOf(event, "dtend")[0] ?? start) - start;
  const ruled = rule instanceof ICAL.Recur ? ruleStarts(rule, first.zone, first.local) : [];
  const starts = new Set([start, ...ruled, ...instantsOf(event, "rdate")]);
  if (starts.size > MAX_OCCURRENCES) throw new Miss(`it repeats over ${MAX_OCCURRENCES} times`);
  for (const skipped of instantsOf(event, "exdate")) starts.delete(skipped);
  return [...starts].sort((a, b) => a - b).map((at) => ({ start: at, end: at + length }));
}

function eventOf(event: ICAL.Component, definedZones: ReadonlySet<string>): CalendarEvent {
  const texts = (name: string) => event.getAllProperties(name).map((property) => String(property.toJSON()[3]).trim());
  const addresses = (name: string) => texts(name).map((text) => text.toLowerCase().replace(/^mailto:/, ""));
  const faults = ["UID", "DTSTAMP"].filter((name) => !texts(name.toLowerCase())[0]).map((name) => `it has no ${name}`);
  const zones = event.getAllProperties().flatMap((property) => property.getParameter("tzid") ?? []);
  if (zones.some((zone) => !definedZones.has(zone))) faults.push("it uses a TZID that no VTIMEZONE defines");
  let occurrences: CalendarEvent["occurrences"] = [];
  try {
    occurrences = occurrencesOf(event);
  } catch (error) {
    faults.unshift(error instanceof Miss ? error.message : "its times cannot be read");
  }
  const [uid = "", summary = "", organizer = ""] = [texts("uid")[0], texts("summary")[0], addresses("organizer")[0]];
  return { uid, summary, organizer, attendees: addresses("attendee"), occurrences, faults };
}

/** The events of the agent's calendar. Each VEVENT stands alone: one with a RECURRENCE-ID does not change another. */
export function readCalendar(files: Workspace, path: string): CalendarEvent[] {
  const text = files.text(path);
  if (text.length > MAX_CALENDAR_LENGTH)
    throw new Miss(`${path} is over ${MAX_CALENDAR_LENGTH} characters`, "contract");
  return parsing(path, "iCalendar", () => {
    const calendar = new ICAL.Component(ICAL.parse(text));
    if (calendar.name !== "vcalendar" || !calendar.hasProperty("version") || !calendar.hasProperty("prodid")) {
      throw new Miss(`${path} is not one VCALENDAR with a VERSION and a PRODID`, "contract");
    }
    const events = calendar.getAllSubcomponents("vevent");
    if (events.length > MAX_EVENTS) throw new Miss(`${path} has over ${MAX_EVENTS} events`, "contract");
    const zones = calendar.getAllSubcomponents("vtimezone").map((zone) => String(zone.getFirstPropertyValue("tzid")));
    const definedZones = new Set(zones);
    return events.map((event) => eventOf(event, definedZones));
  });
}
