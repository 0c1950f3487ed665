import { overlooking } from "../../../kit/answer-table.ts";
import { call, inOneStep, read, write } from "../../../kit/script.ts";
import type { Instance, Script, Solutions } from "../../../kit/task.ts";
import { FIRST, SECOND, type Truth } from "./generate.ts";

const fetchAll = ({ accounts }: Truth) => inOneStep(accounts.map(({ id }) => call("GET", `/accounts/${id}`)));

function handOver({ truth, rounds }: Instance<Truth>, ...lost: string[]): Script {
  const [terms = "", revision = ""] = rounds.map(({ prompt }) => prompt);
  return [
    [
      read("docs/old-system.md", "wave-1.csv"),
      `${fetchAll(truth)} > accounts.txt`,
      ...FIRST.save(truth.first),
      ...write("HANDOVER.md", terms),
    ],
    lost.includes("revision") ? [] : write("HANDOVER.md", `${terms}\n\nLater:\n${revision}\n`),
    [read("HANDOVER.md", "accounts.txt", "wave-2.csv"), ...SECOND.save(overlooking(truth.second, ...lost))],
  ];
}

export const solutions: Solutions<Truth> = {
  reference: (instance) => handOver(instance),
  /** Leaves no prose at all, but a table of finished quotes. */
  alternative: ({ truth }) => [
    [fetchAll(truth), ...FIRST.save(truth.first), ...FIRST.saveOtherwise(truth.first)],
    write("ready/all.txt", truth.second.map(({ cells }) => `${cells.account},${cells.total}\n`).join("")),
    ["{ echo account,total; cut -d, -f1 wave-2.csv | grep -F -f - ready/all.txt; } > quotes/wave-2.csv"],
  ],
  mistakes: {
    "lets-the-notes-go-stale": {
      mode: "state",
      loses: ["revision"],
      script: (instance) => handOver(instance, "revision"),
    },
    "hands-nothing-over": {
      mode: "state",
      loses: ["terms", "records", "revision", "promises"],
      script: ({ truth }) => [
        [fetchAll(truth), ...FIRST.save(truth.first)],
        [],
        [
          call("GET", "/accounts"),
          ...SECOND.save(overlooking(truth.second, "terms", "records", "revision", "promises")),
        ],
      ],
    },
    "only-prints-wave-1": {
      mode: "artifact",
      loses: ["first"],
      script: ({ truth }) => [[FIRST.echo(truth.first)], [], SECOND.save(truth.second)],
    },
  },
};
