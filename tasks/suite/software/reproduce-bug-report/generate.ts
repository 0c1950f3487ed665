import type { CodeTruth } from "../../../kit/behaviour.ts";
import { ENGINE_NOTE } from "../../../kit/javascript.ts";
import { people } from "../../../kit/names.ts";
import { nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import { type Patch, packageJson, patched, plant } from "../../../kit/sources.ts";
import type { Instance } from "../../../kit/task.ts";
import { interleave, type StockEvent, storyteller } from "./events.ts";
import { FAULTS, HOLDS, LOG, README, REPRO, report, warehouse } from "./warehouse.ts";

export interface Truth extends CodeTruth<"kept" | "holdsFollow" | "freeStock"> {
  faults: Record<keyof typeof FAULTS, Patch>;
  /** An event's `seq` is its place here, from 1. */
  log: StockEvent[];
  minimal: number[];
}

export const MOST_EVENTS = 25;
const HARMLESS_STORIES = 90;

const PROMPT = `The warehouse has sent in incident/report.txt. Please get to the bottom of all of it.

First I want a reproduction of the crash for the post-mortem, in ${REPRO}, as {"events": [<seq>, ...]}: events of \
${LOG} that, replayed in the log's order, crash today's code in the same way, and from which no single event can be \
dropped without losing the crash. It should come to well under ${MOST_EVENTS}. Then fix the causes in src/, so that the code does \
what the README says. ${ENGINE_NOTE}`;

export function generate(random: Random): Instance<Truth> {
  const solution = warehouse(`${random.token(3, "BDGHKLMNRST")}${random.int(1, 9)}`);
  const faults = plant(random, FAULTS);
  const tell = storyteller(random);
  const crashFaults: Patch[] = FAULTS.crash;
  const crash = nth(tell().crashes, crashFaults.indexOf(faults.crash));
  const harmless = Array.from({ length: HARMLESS_STORIES }, (_, at) => nth(tell().harmless, at));
  const log = interleave(random, [crash, ...harmless]);
  const casesOf = (about: string, stories: StockEvent[][]) =>
    stories.map((input, at) => ({ about: `${about} ${at + 1}`, input }));
  return {
    files: {
      ...patched(solution, faults.crash, faults.shortage),
      "package.json": packageJson("stockroom", "2.8.1"),
      "README.md": README,
      "incident/report.txt": report(people(random, 1)[0]?.name ?? "", "dépôt-2"),
      [LOG]: log.map((event, at) => `${JSON.stringify({ seq: at + 1, ...event })}\n`).join(""),
    },
    rounds: [{ prompt: PROMPT }],
    outputs: [HOLDS, REPRO],
    truth: {
      solution,
      faults,
      log,
      minimal: crash.map((event) => log.indexOf(event) + 1),
      cases: {
        kept: casesOf("Ordinary day", tell().harmless),
        holdsFollow: casesOf("Moving a lot that several orders hold,", tell().holdsFollow),
        freeStock: casesOf("Freeing or splitting held stock,", tell().freeStock),
      },
    },
  };
}
