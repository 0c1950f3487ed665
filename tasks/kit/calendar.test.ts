import ICAL from "ical.js";
import { expect, test } from "vitest";
import { readCalendar, timeProperty, toIcs } from "./calendar.ts";
import { Workspace } from "./workspace.ts";
import { toInstant, ZONES } from "./zones.ts";

const BASE = toIcs([[timeProperty("dtstart", "Europe/Berlin", "2026-03-23T15:00:00")]]);
const eventWith = (...lines) => {
  const text = BASE.replace("END:VEVENT", ["UID:1", "DTSTAMP:20260101T000000Z", ...lines, "END:VEVENT"].join("\r\n"));
  return readCalendar(Workspace.of({ "a.ics": text }), "a.ics")[0];
};
const startsOf = (event) => event.occurrences.map(({ start }) => new Date(start).toISOString().slice(5, 16));

test.each(Object.keys(ZONES))("another reader takes our VTIMEZONE for %s as we do", (zone) => {
  for (const day of ["2026-01-15", "2026-03-16", "2026-04-02", "2026-07-01", "2026-10-28"]) {
    const calendar = new ICAL.Component(ICAL.parse(toIcs([[timeProperty("dtstart", zone, `${day}T09:00:00`)]])));
    const start = calendar.getFirstSubcomponent("vevent").getFirstPropertyValue("dtstart");
    expect(start.toUnixTime() * 1000).toBe(toInstant(zone, `${day}T09:00:00`));
  }
});

test("a series keeps its clock time across a change, up to UNTIL and without its exceptions", () => {
  const event = eventWith("DURATION:PT1H", "RRULE:FREQ=WEEKLY;UNTIL=20260413T130000Z", "EXDATE:20260406T130000Z");
  expect(startsOf(event)).toEqual(["03-23T14:00", "03-30T13:00", "04-13T13:00"]);
  expect(event.faults).toEqual([]);
});

test.each([
  ["FREQ=WEEKLY", "repeats over"],
  ["FREQ=SECONDLY;COUNT=999999999", "plain daily or weekly"],
  ["FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30", "plain daily or weekly"],
  ["FREQ=DAILY;INTERVAL=7;BYDAY=TU", "plain daily or weekly"],
])("%s is a fault, not a hang", (rule, reason) => {
  const event = eventWith(`RRULE:${rule}`);
  expect(event.occurrences).toEqual([]);
  expect(event.faults[0]).toContain(reason);
});
