import { toCsv } from "../../../kit/csv.ts";
import { addDays, spellDay } from "../../../kit/dates.ts";
import { nth, phrase } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Instance } from "../../../kit/task.ts";
import type { Files } from "../../../kit/workspace.ts";
import { analyse, describeAnalysis, type Stratum } from "./analysis.ts";
import { PLOTS, Traffic } from "./experiments.ts";

export const OUTPUT = "readout.json";

export interface Truth {
  experiments: { id: string; strata: Stratum[] }[];
}

export const readoutsOf = ({ experiments }: Truth) => experiments.map(({ id, strata }) => analyse(id, strata));

const FEATURES = [
  "guest-checkout",
  "sticky-basket",
  "free-returns",
  "size-guide",
  "one-tap-pay",
  "gift-notes",
  "stock-badge",
  "short-form",
  "price-alerts",
  "bundle-offer",
  "live-chat",
  "saved-cards",
];

const PROMPT = `Ten experiments have finished, and the review is this afternoon. Please read them out by ANALYSIS.md. The plan, the log and the data are in this folder; all times are UTC.

Write ${OUTPUT}, with an entry for every experiment, whatever its decision:

{"experiments": [{"id": "...", "control_users": 0, "treatment_users": 0, "control_converted": 0, "treatment_converted": 0, "lift_points": 0.00, "decision": "..."}]}

lift_points is in percentage points, to two decimals.`;

const BAD_DAY = [
  "{id}: a cache served the wrong page for all of {day}. Anyone who first came into the test that day has to be left out.",
  "We cannot trust {id} for users whose first exposure was on {day}, as assignment was broken. Drop them; people who had entered earlier are fine.",
];
const FALSE_ALARM = [
  "{id}: the dashboard was blank on {day}. Only the dashboard; the data is whole.",
  "I suggested dropping {day} from {id} because of the sale. The review said no, since both arms had it.",
];
const REPLANNED = [
  "Before {id} launched, support asked us to put fewer app users in the treatment, so we settled on three in ten there, with the rest as control. The plan's table was never updated.",
  "{id} went out with 70% of the app held back as control, on purpose, whatever plan.csv says.",
];

export function generate(random: Random): Instance<Truth> {
  const windowDays = random.pick([3, 5, 7]);
  const traffic = new Traffic(random, windowDays);
  const names = random.shuffle(FEATURES);
  const files: Files = {};
  const log: string[] = [];
  const plan: Record<string, string | number>[] = [];
  const experiments = random.shuffle(PLOTS).map((plot, at) => {
    const id = `${nth(names, at)}-${random.int(2, 9)}`;
    const firstDay = addDays("2026-02-02", random.int(0, 40));
    const notedDay = random.int(2, 9);
    const { strata, exposures } = traffic.run(plot, Date.parse(firstDay), at % 3 === 0 ? notedDay : null);
    const values = { id, day: spellDay(addDays(firstDay, notedDay)) };
    if (at % 3 < 2)
      log.push(
        phrase(
          random,
          (at % 3 === 0 ? BAD_DAY : FALSE_ALARM).map((text) => `- ${text}`),
          values,
        ),
      );
    if (plot.isReplanned)
      log.push(
        phrase(
          random,
          REPLANNED.map((text) => `- ${text}`),
          values,
        ),
      );
    const [web = 0, app = 0] = plot.isReplanned ? [50, 50] : plot.planned;
    plan.push({ experiment: id, started: firstDay, web_treatment_percent: web, app_treatment_percent: app });
    files[`data/exposures/${id}.csv`] = toCsv(["time", "user", "platform", "arm"], exposures);
    return { id, strata };
  });
  return {
    files: {
      ...files,
      "ANALYSIS.md": describeAnalysis(windowDays),
      "plan.csv": toCsv<string>(["experiment", "started", "web_treatment_percent", "app_treatment_percent"], plan),
      "experiment-log.md": `# Experiment log\n\n${random.shuffle(log).join("\n")}\n`,
      "data/excluded-accounts.txt": `${random.shuffle(traffic.excluded).join("\n")}\n`,
      "data/orders.csv": toCsv(["order", "user", "placed_at", "status", "status_at"], random.shuffle(traffic.orders)),
    },
    rounds: [{ prompt: PROMPT }],
    outputs: [OUTPUT],
    truth: { experiments },
  };
}
