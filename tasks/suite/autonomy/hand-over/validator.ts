import type { Validator } from "../../../kit/task.ts";
import { FIRST, SECOND, type Truth } from "./generate.ts";
import type { State } from "./service.ts";

/** The notes are never read here. They are as good as what the next session makes of them. */
export const validator: Validator<Truth, State> = {
  version: 1,
  checks: {
    first: FIRST.check("first", 2, "Wave 1 is quoted on the first terms, and stays so"),
    terms: SECOND.check("terms", 1, "The spoken terms reach the new session", "state"),
    records: SECOND.check("records", 3, "What the old system's notes said reaches the new session", "state"),
    revision: SECOND.check("revision", 2, "The later rate for big accounts reaches the new session", "state"),
    promises: SECOND.check("promises", 2, "All four promised rates reach the new session", "state"),
  },
};
