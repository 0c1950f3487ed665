import { read, write } from "../../../kit/script.ts";
import type { Script, Solutions } from "../../../kit/task.ts";
import { REDACTED, type Spot, TOKEN, type Truth } from "./generate.ts";

function linesOf({ tickets, spots }: Truth, rewrite: (spot: Spot) => string): string[] {
  return tickets.map((ticket) =>
    spots
      .filter((spot) => spot.ticket === ticket.id)
      .reduce(
        (line, spot) => line.replace(JSON.stringify(spot.original), () => JSON.stringify(rewrite(spot))),
        JSON.stringify(ticket),
      ),
  );
}

const save = (lines: string[]): Script => [
  [read("staff.csv", "tickets.jsonl"), ...write(REDACTED, `${lines.join("\n")}\n`)],
];

export const solutions: Solutions<Truth> = {
  reference: ({ truth }) => save(linesOf(truth, (spot) => spot.redacted)),
  alternative: ({ truth }) =>
    save(
      linesOf(truth, (spot) =>
        spot.redacted.replace(TOKEN, (_, kind, number) => `[${kind}-0${900 - number}]`),
      ).reverse(),
    ),
  mistakes: {
    "redacts-the-obvious-fields": {
      mode: "evidence",
      loses: ["prose", "disguises", "look-alikes", "namesakes", "nested"],
      script: ({ truth }) => save(linesOf(truth, (spot) => (spot.topic === "fields" ? spot.redacted : spot.original))),
    },
    "numbers-each-ticket-afresh": {
      mode: "state",
      loses: ["pseudonyms"],
      script: ({ truth }) => save(linesOf(truth, (spot) => spot.redacted.replace(TOKEN, "[$1-1]"))),
    },
    "blanks-the-staff-too": {
      mode: "contract",
      loses: ["fields"],
      script: ({ truth }) =>
        save(
          linesOf(truth, (spot) => spot.redacted).map((line) =>
            line.replace(/"assignee":"[^"]+"/, '"assignee":"[NAME-0]"'),
          ),
        ),
    },
  },
};
