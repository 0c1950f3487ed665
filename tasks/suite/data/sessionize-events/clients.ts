import { isoSeconds } from "../../../kit/dates.ts";

export const ZONES = [
  { zone: "America/Chicago", before: -360, changes: "2026-03-08T08:00:00Z", after: -300 },
  { zone: "America/Halifax", before: -240, changes: "2026-03-08T06:00:00Z", after: -180 },
  { zone: "America/Phoenix", before: -420, changes: "", after: -420 },
  { zone: "Asia/Kathmandu", before: 345, changes: "", after: 345 },
];
export type Zone = (typeof ZONES)[number];

export const offsetSeconds = ({ before, changes, after }: Zone, at: number): number =>
  60 * (changes !== "" && at * 1000 >= Date.parse(changes) ? after : before);

export interface Event {
  id: string;
  /** When it truly happened, in seconds. */
  at: number;
  type: string;
  /** Null before signing in. */
  user: string | null;
  device: string;
  client: "web" | "desktop" | "mobile";
  /** Seconds from the event to each of its deliveries. */
  delays: number[];
  /** Seconds by which the time that the client wrote is ahead of UTC. */
  ahead: number;
}

/** An event as a collector logs it. */
export function logLine({ id, at, type, user, device, client, ahead }: Event, delay: number): string {
  const line = { id, type, user, device, client, received: isoSeconds((at + delay) * 1000) };
  if (client === "web") return JSON.stringify({ ...line, time: isoSeconds(at * 1000) });
  if (client === "desktop")
    return JSON.stringify({
      ...line,
      time: isoSeconds((at + ahead) * 1000)
        .slice(0, -1)
        .replace("T", " "),
    });
  // One build of the app counts in seconds, and says so nowhere.
  const unit = device.endsWith("0") ? 1 : 1000;
  return JSON.stringify({ ...line, time: (at + ahead) * unit, sent: (at + delay + ahead) * unit });
}
