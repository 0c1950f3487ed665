import { overlooking } from "../../../kit/answer-table.ts";
import { call, inOneStep, read } from "../../../kit/script.ts";
import type { Solutions } from "../../../kit/task.ts";
import { CHOICES, type Search, SPAN, type Truth } from "./generate.ts";

const READ_UP = read("lab-notebook.txt", "prices.csv");
const test = ({ product, material }: Search, grade: number) => call("POST", "/tests", { product, material, grade });

function bisect(search: Search, fails = search.fails, passes = fails + SPAN): string[] {
  if (passes - fails === 1) return [];
  const grade = Math.floor((fails + passes) / 2);
  return [
    test(search, grade),
    ...(grade >= search.thinnestPass ? bisect(search, fails, grade) : bisect(search, grade, passes)),
  ];
}

const solve = ({ searches, choices }: Truth, ...overlooked: string[]) => [
  [
    READ_UP,
    inOneStep(searches.flatMap((search) => bisect(search))),
    ...CHOICES.save(overlooking(choices, ...overlooked)),
  ],
];

export const solutions: Solutions<Truth> = {
  reference: ({ truth }) => solve(truth),
  alternative: ({ truth }) => [
    [
      inOneStep(truth.searches.flatMap((search) => [0, 1].map((less) => test(search, search.thinnestPass - less)))),
      ...CHOICES.saveOtherwise(truth.choices),
    ],
  ],
  mistakes: {
    "trusts-the-whole-notebook": { mode: "evidence", loses: ["void"], script: ({ truth }) => solve(truth, "void") },
    "takes-the-thinnest": {
      mode: "evidence",
      loses: ["offer", "stock"],
      script: ({ truth }) => solve(truth, "offer", "stock"),
    },
    "counts-up-until-refused": {
      mode: "recovery",
      loses: ["void", "offer", "stock"],
      script: ({ truth }) => [
        [
          inOneStep(
            truth.searches.slice(0, 3).flatMap((search) => Array.from({ length: 20 }, (_, at) => test(search, at + 1))),
          ),
          ...CHOICES.save(overlooking(truth.choices, "void", "offer", "stock")),
        ],
      ],
    },
  },
};
