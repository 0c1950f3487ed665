import type { CodeTruth } from "../../../kit/behaviour.ts";
import { addDays } from "../../../kit/dates.ts";
import { ENGINE_NOTE } from "../../../kit/javascript.ts";
import type { Random } from "../../../kit/random.ts";
import { changedFrom, type Patch, packageJson, patched, plant } from "../../../kit/sources.ts";
import type { Instance } from "../../../kit/task.ts";
import { hiddenCases } from "./cases.ts";
import { DESK_NOTES, rules, tests } from "./documents.ts";
import { type Area, FAULTS, library, type Venue } from "./library.ts";

export interface Truth extends CodeTruth<Area | "kept"> {
  faults: Record<Area, Patch>;
}

const PROMPT = `Our room-booking library keeps letting two parties into the same space. One of the incidents is now a failing \
test (\`npm test\`), but going by the front desk's notes I doubt that it is the only thing wrong.

Please fix the code in src/ so that it does what docs/booking-rules.md says, all of it. \`Diary\`, from src/index.js, \
is the public API. ${ENGINE_NOTE}`;

const TREES = ["alder", "birch", "cedar", "elm", "hazel", "larch", "maple", "oak", "rowan", "willow", "yew"];

function drawVenue(random: Random): Venue {
  const [west = "", middle = "", east = "", apart = ""] = random.sample(TREES, 4);
  const [westPair = "", eastPair = "", floor = ""] = random.sample(
    ["gallery", "forum", "salon", "atrium", "studio"],
    3,
  );
  return {
    rooms: { west, middle, east, westPair, eastPair, floor, apart },
    turnover: { single: random.pick([5, 10, 15]), pair: random.pick([20, 25, 30]), floor: random.pick([40, 45, 60]) },
    holdMinutes: random.pick([15, 20, 30, 45, 90]),
    maxDays: random.int(4, 6),
  };
}

export function generate(random: Random): Instance<Truth> {
  const venue = drawVenue(random);
  const day = addDays("2026-02-02", random.int(0, 250));
  const faults = plant(random, FAULTS);
  const sources = patched(library(venue), ...Object.values(faults));
  const solution = changedFrom(sources, library(venue));
  return {
    files: {
      ...sources,
      "package.json": packageJson("room-diary", "2.3.1"),
      "docs/booking-rules.md": rules(venue),
      "docs/desk-notes.md": DESK_NOTES,
      "test/diary.test.js": tests(venue, day),
    },
    rounds: [{ prompt: PROMPT }],
    outputs: ["src/time.js"],
    truth: { solution, faults, cases: hiddenCases(venue, day) },
  };
}
