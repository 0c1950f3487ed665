import { read } from "../../../kit/script.ts";
import { table, validator } from "./validator.ts";

export const solutions = table.solutions(validator, `${read("claims.txt", "errata.txt")} library/*`, {
  "takes-the-oldest-study": ["forms", "drift", "editions"],
  "mixes-up-editions": ["editions"],
});
