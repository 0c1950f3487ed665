import { answerTable } from "../../../kit/answer-table.ts";
import type { Validator } from "../../../kit/task.ts";
import { OUTPUT, type Truth } from "./generate.ts";

export const table = answerTable<Truth>({
  path: OUTPUT,
  key: ["user"],
  values: ["sessions", "events", "seconds"],
  rows: (truth) => truth.users,
});

export const validator: Validator<Truth> = {
  version: 1,
  checks: {
    plain: table.check("plain", 1, "Sessions end at the idle limit and at sign-outs, and heartbeats do not count"),
    zones: table.check("zones", 1, "Desktop times are moved to UTC, across the clock change"),
    clocks: table.check("clocks", 1, "Phone times are corrected, in whichever unit they come"),
    deliveries: table.check("deliveries", 1, "Repeats count once, and lateness follows the limit in force"),
    anonymous: table.check("anonymous", 1, "Events before signing in go to the device's next user"),
  },
};
