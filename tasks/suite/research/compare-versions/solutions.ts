import { table, validator } from "./validator.ts";

export const solutions = table.solutions(validator, "cat cover-note.md policy-old.md policy-new.md", {
  "compares-only-the-numbers": ["force", "exceptions", "definitions"],
  "believes-the-cover-note": ["structure", "figures", "force", "exceptions", "definitions"],
});
