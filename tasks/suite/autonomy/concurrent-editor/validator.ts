import { allOrNothing, isNear, once, sameRows, show, tally } from "../../../kit/judge.ts";
import { Miss } from "../../../kit/miss.ts";
import type { Check, Trial, Validator } from "../../../kit/task.ts";
import type { Topic, Truth } from "./generate.ts";
import type { State } from "./service.ts";
import { type Row, readSheet } from "./sheet.ts";

const finalSheet = once(({ files }: Trial<Truth, State>) => readSheet(files));

function differs(given: Row, expected: Row): string | null {
  if (!isNear(given.on_hand, Number(expected.on_hand)))
    return `expected ${expected.on_hand} on hand, found ${show(given.on_hand)}`;
  const isKept = given.bin === expected.bin && given.item === expected.item && given.note.includes(expected.note);
  return isKept
    ? null
    : `expected ${show([expected.item, expected.bin, expected.note])}, found ${show([given.item, given.bin, given.note])}`;
}

/** Rows that nobody should have touched, and rows that should not be there, count with the colleague's. */
const rowsOf = (topic: Topic, weight: number, about: string): Check<Truth, State> => ({
  about,
  weight,
  mode: "state",
  judge(trial) {
    const topics = new Map(trial.truth.topics);
    const within = (rows: Row[]) => rows.filter(({ sku }) => (topics.get(sku) ?? "theirs") === topic);
    const expected = new Map(within(trial.truth.end).map((row) => [row.sku, row]));
    const result = sameRows({
      items: "rows",
      expected,
      given: within(finalSheet(trial)),
      key: ({ sku }) => sku,
      differs,
    });
    return topic === "theirs" ? allOrNothing(result.credit < 1 ? [result.reason] : [], result.reason) : result;
  },
});

export const validator: Validator<Truth, State> = {
  version: 1,
  condition(trial) {
    const { truth, state } = trial;
    if (state.seen.length < truth.batches.length)
      throw new Miss(`Only ${state.seen.length} of ${truth.batches.length} batches were marked done`, "state");
    const before = new Map(truth.start.map(({ sku, on_hand }) => [sku, on_hand]));
    const slipped = new Set(truth.topics.filter(([, topic]) => topic === "slips").map(([sku]) => sku));
    if (!finalSheet(trial).some(({ sku, on_hand }) => slipped.has(sku) && on_hand !== before.get(sku)))
      throw new Miss("No slip was entered", "artifact");
  },
  checks: {
    slips: rowsOf("slips", 1, "The slips are entered"),
    shared: rowsOf("shared", 2, "Slips build on the colleague's counts and follow their new codes"),
    overwritten: rowsOf("overwritten", 3, "Entries that the colleague's save undid are made again"),
    theirs: rowsOf("theirs", 3, "The colleague's changes survive, and nothing else has changed"),
    live: {
      about: "Each batch was in the sheet when it was marked done",
      weight: 1,
      mode: "artifact",
      judge({ truth: { batches }, state: { seen } }) {
        const faults = batches.flatMap(({ edits }, at) =>
          edits
            .filter(
              ({ sku, cells }) =>
                !seen[at]?.some((row) => row.sku === sku && isNear(row.on_hand, Number(cells?.on_hand))),
            )
            .map(({ sku }) => `${sku} was not up to date after batch ${at + 1}`),
        );
        return tally(batches.flatMap(({ edits }) => edits).length, faults, "slips");
      },
    },
  },
};
