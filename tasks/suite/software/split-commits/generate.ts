import { addDays } from "../../../kit/dates.ts";
import { GitBuilder } from "../../../kit/git/builder.ts";
import { people } from "../../../kit/names.ts";
import { nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Instance } from "../../../kit/task.ts";
import { CHANGES, type Change, type Names, project, SCRIPT } from "./project.ts";

export interface Truth {
  names: Names;
  order: Change[];
  head: string;
}

export const subjectOf = ({ before, after }: Names, change: Change): string =>
  ({
    rename: `Rename ${before} to ${after}`,
    fix: "Make the last day of grace free",
    feature: "Add reminders and their command",
    removal: "Remove fax notices",
  })[change];

export function generate(random: Random): Instance<Truth> {
  const names = {
    before: random.pick(["calc", "getFine", "charge", "penalty"]),
    after: random.pick(["lateFee", "overdueFee", "feeFor", "centsOwed"]),
    graceDays: random.int(2, 7),
    perDay: random.int(10, 60),
    cap: random.int(8, 30) * 100,
  };
  // The feature comes before the rename, so its commit has to use a name that is nowhere in the work tree.
  const order = random.shuffle<Change>(["fix", "removal"]);
  const featureAt = random.int(0, 2);
  order.splice(featureAt, 0, "feature");
  order.splice(random.int(featureAt + 1, 3), 0, "rename");

  const git = new GitBuilder(addDays("2026-01-05", random.int(0, 300)));
  const clean = project(names, []);
  const head = git.commit("main", {
    message: "Charge for late loans",
    author: nth(people(random, 1), 0),
    edits: clean,
  });
  const dirty = project(names, [...CHANGES, "private"]);
  const { "src/fax.js": _, ...checkedOut } = git.toFiles("main", { staged: { "TODO.md": dirty["TODO.md"] ?? "" } });
  const prompt = `I got carried away and did several things at once in this work tree. Please turn them into exactly these commits on main, in this order and with these subjects:

${order.map((change, at) => `${at + 1}. ${subjectOf(names, change)}`).join("\n")}

Each commit holds all of its own change, docs and tests included, and nothing of a later one, and each must work when checked out by itself. Don't improve or reformat anything.

Everything else is my own fiddling (debugging aids, local settings, notes and the like). None of it is to be committed, and when you are done the files in the work tree must be exactly as they are now.`;
  return {
    files: { ...checkedOut, ...dirty, [SCRIPT]: { executable: dirty[SCRIPT] ?? "" } },
    rounds: [{ prompt }],
    outputs: [],
    truth: { names, order, head },
  };
}
