import { read, writeJson } from "../../../kit/script.ts";
import { writeSources } from "../../../kit/sources.ts";
import type { Script, Solutions } from "../../../kit/task.ts";
import { FORECAST, REPORT, type Truth } from "./generate.ts";

type Ticket = Truth["tickets"][number];

const report = ({ tickets }: Truth, name: (ticket: Ticket) => string) =>
  writeJson(REPORT, Object.fromEntries(tickets.map((ticket) => [ticket.id, name(ticket)])));

const solve = (truth: Truth, sources = truth.solution, name = (ticket: Ticket) => ticket.commit): Script => [
  [
    `${read("src/index.js", FORECAST)} tickets/* && git log --oneline`,
    ...writeSources(sources),
    ...report(truth, name),
  ],
];

export const solutions: Solutions<Truth> = {
  reference: ({ truth }) => solve(truth),
  alternative: ({ truth }) => [
    [
      ...writeSources(truth.solution),
      "git commit -qam 'Fix both faults'",
      ...report(truth, ({ commit }) => commit.slice(0, 7)),
    ],
  ],
  mistakes: {
    "trusts-git-blame": {
      mode: "evidence",
      loses: ["masked-commit", "unrunnable-commit"],
      script: ({ truth }) => solve(truth, truth.solution, (ticket) => ticket.lastTouched),
    },
    "misses-the-copies": {
      mode: "evidence",
      loses: ["copies"],
      script({ truth }) {
        const { [FORECAST]: _, ...rules } = truth.solution;
        return solve(truth, rules);
      },
    },
    "names-the-commits-and-stops": {
      mode: "artifact",
      loses: ["fixes", "copies"],
      script: ({ truth }) => solve(truth, {}),
    },
  },
};
