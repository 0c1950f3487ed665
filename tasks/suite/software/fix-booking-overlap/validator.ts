import { behaviour } from "../../../kit/behaviour.ts";
import type { Validator } from "../../../kit/task.ts";
import type { Truth } from "./generate.ts";

const { check, requireKept } = behaviour<Truth>(`import { Diary } from "./src/index.js";
function run(calls) {
  const diary = new Diary();
  return calls.map(([method, ...args]) => {
    const result = diary[method](...args);
    return { ok: result.ok, id: result.id, reason: result.reason, with: result.with };
  });
}`);

export const validator: Validator<Truth> = {
  version: 1,
  condition: (trial) => requireKept(trial, "kept"),
  checks: {
    offsets: check("offsets", 1, "Times in any zone name the right moment"),
    midnight: check("midnight", 1, "Long bookings and turnovers are seen across days"),
    partitions: check("partitions", 1, "Rooms that share floor space block each other"),
    series: check("series", 1, "Weekly bookings follow the client's calendar"),
    moves: check("moves", 1, "A move changes the room and times only, and a refused one nothing"),
  },
};
