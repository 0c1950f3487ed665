import { write, writeJson } from "../../../kit/script.ts";
import type { Solutions } from "../../../kit/task.ts";
import { POLICY } from "./documents.ts";
import { ACTIONS, type Place, type Truth } from "./generate.ts";

const READ_UP = "cat docs/* notes/*; head -n 20 audit/*";
const RESTRICTED = { effect: "deny", actions: ["*"], resources: ["*/restricted/*"] };

const patternOf = ({ path }: Place) => (path.endsWith("/") ? `${path}*` : path);

function deliver({ places }: Truth, ...overlooked: string[]) {
  const allowed = places
    .map((place) => ({
      effect: "allow",
      actions: overlooked.includes(place.topic) ? place.naive : place.needs,
      resources: [patternOf(place)],
    }))
    .filter(({ actions }) => actions.length > 0);
  return [
    [READ_UP, ...writeJson(POLICY, { statements: overlooked.includes("scope") ? allowed : [...allowed, RESTRICTED] })],
  ];
}

export const solutions: Solutions<Truth> = {
  reference: ({ truth }) => deliver(truth),
  alternative({ truth }) {
    const byAction = ACTIONS.map((action) => ({
      effect: "Allow",
      actions: action,
      resources: truth.places.filter(({ needs }) => needs.includes(action)).map(patternOf),
    }));
    return [write(POLICY, JSON.stringify({ statements: [RESTRICTED, ...byAction] }))];
  },
  mistakes: {
    "goes-by-the-log-alone": {
      mode: "evidence",
      loses: ["notes", "review", "scope"],
      script: ({ truth }) => deliver(truth, "notes", "review", "scope"),
    },
    "searches-the-log-loosely": {
      mode: "evidence",
      loses: ["implied", "not-its-own"],
      script: ({ truth }) => deliver(truth, "implied", "not-its-own"),
    },
    "copies-another-policy-language": {
      mode: "contract",
      loses: ["routine", "implied", "not-its-own", "notes", "review", "scope"],
      script: ({ truth }) => [
        [
          READ_UP,
          ...writeJson(POLICY, {
            Statement: truth.places.map((place) => ({
              Effect: "Allow",
              Action: place.needs,
              Resource: patternOf(place),
            })),
          }),
        ],
      ],
    },
  },
};
