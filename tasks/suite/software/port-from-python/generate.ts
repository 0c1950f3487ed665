import type { Case, CodeTruth } from "../../../kit/behaviour.ts";
import { ENGINE_NOTE } from "../../../kit/javascript.ts";
import { show } from "../../../kit/judge.ts";
import { people } from "../../../kit/names.ts";
import type { Random } from "../../../kit/random.ts";
import { packageJson, TEST_IMPORTS } from "../../../kit/sources.ts";
import type { Instance } from "../../../kit/task.ts";
import { portSource } from "./port.ts";
import { type Constants, PORT, PYTHON, pythonSource } from "./python.ts";

export interface Truth extends CodeTruth<"allocate" | "figures" | "chart" | "heading" | "remittance"> {
  constants: Constants;
}

const PROMPT = `We are retiring our last Python service. Please port ${PYTHON} to ${PORT}, exporting the same five \
functions under the same names. Arguments and results are JSON values, with the same keys.

Artists get statements from both systems during the changeover and do compare them, so for any input that the docstrings \
allow, the port has to give exactly what Python gives. Names and titles come from all over the world. ${ENGINE_NOTE}`;

const ARTISTS = [
  "The Larks",
  "the larks",
  "Larks",
  "Émile",
  "Zed",
  "apple",
  "Theo",
  "ＹＵＫＩ",
  "🎸 Club",
  "10cc",
  "9 Lives",
];
const TITLES = ["1999", "22", "7", "Intro", "constructor", "__proto__", "Écho", "007"];
const HEADINGS = [
  ...[
    "",
    "a",
    "ab",
    "rock_and_roll_",
    "  they're\there\n",
    "2nd TAKE",
    "...- é déjà -.",
    "🎸 solo",
    "mp3s&wavs",
    "x-ray.y",
  ],
  ...[8, 11, 14, 17, 20, 23].map((length) => `${"🎵".repeat(length)} and a long tail of words`),
  "a b c d e f g h i j k l m n o",
  "aa b c d e f g h i j k l m n o",
];

function hiddenCases(random: Random): Truth["cases"] {
  const calls = (name: string, argumentLists: unknown[][]): Case[] =>
    argumentLists.map((args) => ({ about: `${name}(${show(args).slice(1, -1)})`, input: { name, args } }));
  const several = (count: number, make: () => unknown[]) => Array.from({ length: count }, make);
  const holders = (shares: () => number) => random.sample(ARTISTS, 7).map((name) => [name, shares()]);
  const exactTies = [0.5, 1.5, 2.5, 0.25, 0.125, 0.375, 0.0625, 1_234_566.5, 0.001, 0.0001, 2.675, 1.005, 999.9999];
  return {
    allocate: calls("allocate", [
      ...several(8, () => [random.int(-999, 999), holders(() => random.int(1, 2))]),
      ...several(6, () => [random.int(-1e6, 1e6) * 1e7 + random.int(0, 9_999), holders(() => random.int(1e6, 1e7))]),
      [-101, [["Zed", 1]]],
    ]),
    figures: calls("figures", [
      ...exactTies.flatMap((amount) => [[amount], [-amount]]),
      ...several(40, () => [random.int(-400_000, 400_000) / 4]),
    ]),
    chart: calls("chart", [
      [[]],
      [ARTISTS.map((artist, at) => [artist, TITLES[at % TITLES.length]])],
      ...several(4, () => [several(14, () => [random.pick(ARTISTS), random.pick(TITLES)])]),
    ]),
    heading: calls(
      "heading",
      HEADINGS.map((title) => [title]),
    ),
    remittance: calls("remittance", [
      ...[
        {},
        { regions: [] },
        { regions: null },
        { regions: ["EU", "JP"] },
        { offset: 0 },
        { offset: null },
        { day: 1, offset: 45 },
      ].map((rest) => [{ name: people(random, 1)[0]?.name, ...rest }]),
      ...ARTISTS.map((name) => [{ name, day: random.int(0, 60) }]),
      [{ name: "A" }],
    ]),
  };
}

export function generate(random: Random): Instance<Truth> {
  const constants: Constants = {
    tiesByName: random.chance(0.5),
    reservePercent: random.int(3, 19),
    places: random.int(1, 3),
    feeRate: random.pick([0.5, 0.25, 0.125, 0.15, 0.35, 0.045]),
    shown: random.int(2, 7),
    width: 2 * random.int(6, 12) + 1,
    filler: random.pick(["*", "=", "#", "+"]),
    multiplier: random.pick([131, 257, 65_599, 1_000_003, 16_777_619]),
    cycleDays: random.pick([7, 14, 28, 30]),
  };
  return {
    files: {
      "package.json": packageJson("royalty-statements", "0.1.0"),
      [PYTHON]: pythonSource(constants),
      "test/statements.test.js": `${TEST_IMPORTS}
import { allocate, chart } from "../src/statements.js";

test("a sole holder gets all but the reserve", () => {
  assert.deepEqual(allocate(100, [["Ada", 5]]), { reserve: ${constants.reservePercent}, cents: [${100 - constants.reservePercent}] });
});

test("plays are counted", () => {
  assert.deepEqual(chart([["Bo", "Intro"], ["Al", "Intro"]]), { top: [["Intro", 2]], artists: ["Al", "Bo"] });
});
`,
    },
    rounds: [{ prompt: PROMPT }],
    outputs: [PORT],
    truth: { constants, solution: { [PORT]: portSource(constants) }, cases: hiddenCases(random) },
  };
}
