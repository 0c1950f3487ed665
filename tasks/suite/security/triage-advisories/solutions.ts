import { triage, validator } from "./validator.ts";

export const solutions = triage.solutions(validator, "cat SECURITY.md installed.json feed/* advisories/* src/*/*.js", {
  "searches-for-function-names": ["usage", "options", "wrappers"],
  "skips-the-feed": ["updates"],
  "compares-versions-as-text": ["ranges"],
});
