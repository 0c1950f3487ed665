import { overlooking } from "../../../kit/answer-table.ts";
import { call, inOneStep } from "../../../kit/script.ts";
import type { Solutions } from "../../../kit/task.ts";
import type { Truth } from "./generate.ts";
import { table } from "./validator.ts";

const get = (paths: string[]) => inOneStep(paths.map((path) => call("GET", path)));

const crawl = ({ pages }: Truth) =>
  get(pages.toReversed().flatMap(({ path, outages = 0 }) => Array<string>(outages + 1).fill(path)));

export const solutions: Solutions<Truth> = {
  reference: ({ truth }) => [[crawl(truth), ...table.save(truth.services)]],
  alternative: ({ truth }) => [
    [get(truth.services.map(({ cells }) => `/search?q=${cells.service}`)), ...table.saveOtherwise(truth.services)],
  ],
  mistakes: {
    "skips-pages-that-fail": {
      mode: "recovery",
      loses: ["links"],
      script: ({ truth: { pages, services } }) => [
        [
          get(pages.filter((page) => page.outages).map((page) => page.path)),
          ...table.save(services.filter(({ topic }) => topic !== "links")),
        ],
      ],
    },
    "believes-the-first-page": {
      mode: "evidence",
      loses: ["coverage", "currency", "teams"],
      script: ({ truth }) => [
        [get(["/wiki/Services"]), ...table.save(overlooking(truth.services, "coverage", "currency", "teams"))],
      ],
    },
  },
};
