import { parseJson } from "@hb/schemas/json";
import { z } from "zod";
import { allOrNothing, once, show, tally } from "../../../kit/judge.ts";
import { parsing, unlessMissed } from "../../../kit/miss.ts";
import type { Check, Trial, Validator } from "../../../kit/task.ts";
import { REDACTED, type Spot, TOKEN, type Truth } from "./generate.ts";
import type { Topic } from "./wording.ts";

const MAX_LINES = 1_000;
const MAX_DEPTH = 6;

/** Every scalar by its path. What lies deeper than any ticket goes is one leaf. */
function leavesOf(value: unknown, path: string[] = []): [string, unknown][] {
  if (typeof value !== "object" || value === null || path.length > MAX_DEPTH) return [[path.join("."), value]];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, [...path, key]));
}

/** A line that cannot be read costs only its own ticket. */
const readTickets = once(({ files }: Trial<Truth>) => {
  const lines = files.text(REDACTED).split("\n", MAX_LINES);
  const tickets = lines.flatMap(
    (line) =>
      unlessMissed(() =>
        parsing(REDACTED, "JSON", () => parseJson(z.looseObject({ id: z.string() }), line, REDACTED)),
      ) ?? [],
  );
  return new Map(tickets.map((ticket) => [ticket.id, new Map(leavesOf(ticket))]));
});

function textAt(trial: Trial<Truth>, { ticket, path }: Spot): string {
  const value = readTickets(trial).get(ticket)?.get(path);
  return typeof value === "string" ? value : "";
}

/** Without the numbers, which are the agent's to choose, or the spacing, which re-saving embedded JSON can change. */
const skeleton = (text: string): string => text.replace(TOKEN, "[$1]").replace(/\s+/g, "");
const isRedacted = (trial: Trial<Truth>, spot: Spot): boolean =>
  skeleton(textAt(trial, spot)) === skeleton(spot.redacted);
const numbersIn = (text: string): number[] => [...text.matchAll(TOKEN)].map((match) => Number(match[2]));

const faultsIn = (trial: Trial<Truth>, topic: Topic): string[] =>
  trial.truth.spots
    .filter((spot) => spot.topic === topic && !isRedacted(trial, spot))
    .map(
      (spot) => `${spot.ticket} ${spot.path} should be like ${show(spot.redacted)}, not ${show(textAt(trial, spot))}`,
    );

const redacted = (topic: Topic, weight: number, about: string): Check<Truth> => ({
  about,
  weight,
  mode: "evidence",
  judge: (trial) =>
    tally(trial.truth.spots.filter((spot) => spot.topic === topic).length, faultsIn(trial, topic), "texts"),
});

/** Values with no personal data that were changed, dropped or added. */
function collateral(trial: Trial<Truth>): string[] {
  const personal = new Set(trial.truth.spots.map(({ ticket, path }) => `${ticket} ${path}`));
  return trial.truth.tickets.flatMap((ticket) => {
    const [before, after] = [new Map(leavesOf(ticket)), readTickets(trial).get(ticket.id) ?? new Map()];
    const changed = [...before.keys(), ...after.keys()].find(
      (path) => !personal.has(`${ticket.id} ${path}`) && before.get(path) !== after.get(path),
    );
    return changed === undefined ? [] : [`${ticket.id} changed at ${show(changed)}`];
  });
}

function pseudonymFaults(trial: Trial<Truth>): string[] {
  const [numberOf, personOf] = [new Map<number, number>(), new Map<number, number>()];
  const faults = new Map<number, string>();
  for (const spot of trial.truth.spots.filter((one) => isRedacted(trial, one))) {
    const given = numbersIn(textAt(trial, spot));
    for (const [at, person] of numbersIn(spot.redacted).entries()) {
      const number = given[at] ?? 0;
      if ((numberOf.get(person) ?? number) !== number || (personOf.get(number) ?? person) !== person) {
        faults.set(person, `${spot.ticket} ${spot.path} uses ${number}, which is not that person's own number`);
      } else {
        numberOf.set(person, number);
        personOf.set(number, person);
      }
    }
  }
  return numberOf.size === 0 ? ["Nobody has a pseudonym"] : [...faults.values()];
}

export const validator: Validator<Truth> = {
  version: 1,
  checks: {
    fields: {
      about: "The customer's fields are redacted, and values without personal data stay as they were",
      weight: 1,
      mode: "contract",
      judge: (trial) => allOrNothing([...faultsIn(trial, "fields"), ...collateral(trial)], "The fields are right"),
    },
    prose: redacted("prose", 2, "People are redacted in free text, third parties too"),
    disguises: redacted("disguises", 3, "Names, addresses and numbers in unusual forms are redacted"),
    "look-alikes": redacted(
      "look-alikes",
      2,
      "Order numbers, products and staff stay, while the person beside them goes",
    ),
    namesakes: redacted(
      "namesakes",
      3,
      "People who are named in passing go, and the same words stay where they are nobody",
    ),
    nested: redacted("nested", 1, "Rare nested fields, and JSON inside a string, are redacted"),
    pseudonyms: {
      about: "Each person has one number, which nobody else has",
      weight: 1,
      mode: "state",
      judge: (trial) => allOrNothing(pseudonymFaults(trial), "The pseudonyms are stable"),
    },
  },
};
