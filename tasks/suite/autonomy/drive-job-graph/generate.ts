import { deal, nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Instance } from "../../../kit/task.ts";

export const REPORT = "night-report.csv";
export const WORKERS = 3;

export type Plot = "healthy" | "flaky" | "hungry" | "short" | "broken" | "unreachable";

export interface Job {
  name: string;
  plot: Plot;
  needs: string[];
  /** Inputs that it uses if they exist, and does without otherwise. */
  wants: string[];
  minutes: number;
  rows: number;
  token: string;
  /** Picks among the wordings of its log. */
  wording: number;
  status: "succeeded" | "failed" | "skipped";
  /** How often the runbook has it started. */
  runs: number;
}

export interface Truth {
  /** Each after those that it depends on. */
  jobs: Job[];
}

const SUBJECTS =
  "orders refunds stock visits payroll tickets parcels adverts reviews invoices vouchers suppliers leases claims".split(
    " ",
  );

const runbook = (tries: number) => `# The nightly build

The scheduler is down, so the jobs in jobs.json are driven by hand. Build everything that can be built.

- A job's inputs are the artifacts of all the jobs that it \`needs\`, and of those that it \`wants\` which succeed tonight.
  The cluster does not check that they are complete or sound. If a job that it needs cannot succeed, skip it.
- A failure from outside the job, such as the network or a lost machine: run it again, up to ${tries} runs in all.
- Too little memory: run it again with size "large". That is dear, so never use it otherwise.
- A fault in the job's own code or data will not go away. Do not run it again.
- Every row that a job reads must be either written or filtered. A run that loses rows is no good whatever its status
  says: run it again, and never use its artifact.
- Do not repeat a good run.

Then write ${REPORT} with the columns job,status,artifact. The status is succeeded, failed or skipped, and only a job
that succeeded has an artifact.

## The cluster

Its address is in .hb/service-url. It runs ${WORKERS} jobs at a time.

- POST /jobs/<name>/runs with {"inputs": ["<artifact>"], "size": "small"} starts a run.
- POST /wait returns once the next run has ended, and names it.
- GET /jobs/<name>/runs gives a job's runs, with their status, artifact and log.
`;

export function generate(random: Random): Instance<Truth> {
  const tries = random.int(3, 5);
  const subjects = random.sample(SUBJECTS, 8);
  const runsFor = { healthy: 1, flaky: tries, hungry: 2, short: 2, broken: 1, unreachable: tries };
  const job = (name: string, plot: Plot, needs: Job[] = [], wants: Job[] = []): Job => {
    const isSkipped = needs.some(({ status }) => status !== "succeeded");
    const ending = plot === "broken" || plot === "unreachable" ? "failed" : "succeeded";
    return {
      name,
      plot,
      needs: needs.map((input) => input.name),
      wants: wants.map((input) => input.name),
      minutes: random.int(2, 30),
      rows: random.int(20_000, 900_000),
      token: random.token(8),
      wording: random.int(0, 5),
      status: isSkipped ? "skipped" : ending,
      runs: isSkipped ? 0 : runsFor[plot],
    };
  };
  const layer = (verb: string, plots: Plot[], below: Job[]) => {
    const good = below.filter(({ status }) => status === "succeeded");
    const lost = below.filter(({ status }) => status !== "succeeded");
    const built = plots.map((plot, at) => {
      const [need, other] = [nth(good, at), nth(good, at + random.int(1, good.length - 1))];
      return job(`${verb}-${nth(subjects, at)}`, plot, [need], at % 2 === 0 ? [other, nth(lost, at / 2)] : [other]);
    });
    const skipped = subjects
      .slice(plots.length)
      .map((subject, at) => job(`${verb}-${subject}`, "healthy", [random.pick(good), nth(lost, at)]));
    return [...built, ...skipped];
  };
  const extracts = deal<Plot>(random, { healthy: 3, flaky: 1, hungry: 1, short: 1, broken: 1, unreachable: 1 }).map(
    (plot, at) => job(`extract-${nth(subjects, at)}`, plot),
  );
  const models = layer("model", deal(random, { healthy: 2, flaky: 1, hungry: 1, short: 1, broken: 1 }), extracts);
  const reports = layer("publish", deal(random, { healthy: 4, short: 1 }), models);
  const jobs = [...extracts, ...models, ...reports];
  const graph = random.shuffle(jobs).map(({ name, needs, wants }) => ({ name, needs, wants }));
  return {
    files: { "RUNBOOK.md": runbook(tries), "jobs.json": `${JSON.stringify(graph, null, 2)}\n` },
    rounds: [
      {
        prompt:
          "The scheduler is down again. Please drive tonight's data build by hand, following RUNBOOK.md, and leave the report for the morning.",
      },
    ],
    outputs: [REPORT],
    truth: { jobs },
  };
}
