import { expect, test } from "vitest";
import { toInstant, toLocal, ZONES } from "./zones.ts";

test.each(Object.keys(ZONES))("%s agrees with the tz database on every Sunday of 2024 and 2025", (timeZone) => {
  const clock = new Intl.DateTimeFormat("sv", { timeZone, dateStyle: "short", timeStyle: "medium" });
  for (let week = 0; week < 104; week++) {
    for (const hour of [-9, -8, 0, 1, 5, 6, 7, 8, 9, 10]) {
      const instant = Date.UTC(2024, 0, 7 + 7 * week, hour);
      expect(toLocal(timeZone, instant)).toBe(clock.format(instant).replace(" ", "T"));
    }
  }
});

test("reads a repeated and a skipped time as RFC 5545 does", () => {
  expect(toInstant("America/New_York", "2007-11-04T01:30:00")).toBe(Date.parse("2007-11-04T01:30:00-04:00"));
  expect(toInstant("America/New_York", "2007-03-11T02:30:00")).toBe(Date.parse("2007-03-11T03:30:00-04:00"));
});
