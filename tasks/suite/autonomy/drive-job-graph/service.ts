import { z } from "zod";
import { nth } from "../../../kit/prose.ts";
import { bodyOf, refuse, reply, routes, type Service, type ServiceRequest } from "../../../kit/service.ts";
import { type Job, type Truth, WORKERS } from "./generate.ts";

export interface Run {
  job: Job;
  number: number;
  inputs: string[];
  size: "small" | "large";
  endsAt: number;
  hasEnded: boolean;
}

export interface State {
  jobs: Job[];
  runs: Run[];
  minute: number;
}

const MAX_RUNS = 300;
const Order = z.object({ inputs: z.array(z.string()).default([]), size: z.enum(["small", "large"]).default("small") });

const OUTSIDE = [
  "connection reset by peer while reading the source",
  "the worker was reclaimed by the provider",
  "could not resolve the warehouse's name",
  "the object store answered: slow down",
];
const MEMORY = ["killed by the kernel at 4096 of 4096 MB resident", "could not allocate a hash table of 3.9 GB"];
const OWN = [
  "column customer_ref does not exist; closing connection",
  "division by zero in margin.sql line 14; the worker will be released",
];

export const artifactOf = (job: Job, run: number): string => `${job.token}-${run}`;
export const runsOf = ({ runs }: State, job: Job): Run[] => runs.filter((run) => run.job === job);

function errorOf({ job, number, size }: Run): string | null {
  if (job.plot === "broken") return nth(OWN, job.wording);
  if (job.plot === "hungry" && size === "small") return nth(MEMORY, job.wording);
  const isDown = job.plot === "unreachable" || (job.plot === "flaky" && number < job.runs);
  return isDown ? nth(OUTSIDE, job.wording + number) : null;
}

const losesRows = ({ job, number }: Run) => job.plot === "short" && number === 1;
export const isSound = (run: Run): boolean => run.hasEnded && errorOf(run) === null && !losesRows(run);

function view(run: Run) {
  const { job, number, size } = run;
  if (!run.hasEnded) return { run: number, size, status: "running" };
  const error = errorOf(run);
  if (error) return { run: number, size, status: "failed", log: ["starting", error] };
  const filtered = job.rows % 977;
  const written = job.rows - filtered - (losesRows(run) ? 100 * (job.wording + 1) : 0);
  const log = [
    "starting",
    `read ${job.rows} rows`,
    ...(job.wording === 0 ? ["connection reset; reconnected"] : []),
    `filtered ${filtered} rows`,
    `wrote ${written} rows`,
  ];
  return { run: number, size, status: "succeeded", artifact: artifactOf(job, number), log };
}

function start(state: State, request: ServiceRequest, name = "") {
  const job = state.jobs.find((one) => one.name === name);
  if (!job) return refuse(404, "There is no such job");
  const order = bodyOf({ ...request, body: request.body || "{}" }, Order);
  if (!order) return refuse(400, 'Expected {"inputs": [...], "size": "small" or "large"}');
  const made = new Set(state.runs.map((run) => view(run).artifact));
  if (!order.inputs.every((input) => made.has(input))) return refuse(422, "An input is not an artifact of tonight's");
  if (state.runs.length >= MAX_RUNS) return refuse(403, "Tonight's allowance of runs is used up");
  if (state.runs.filter((run) => !run.hasEnded).length >= WORKERS) return refuse(429, "Every worker is busy");
  const number = runsOf(state, job).length + 1;
  state.runs.push({ job, number, ...order, endsAt: state.minute + job.minutes, hasEnded: false });
  return reply(202, { job: name, run: number });
}

function wait(state: State) {
  const [next] = state.runs.filter((run) => !run.hasEnded).sort((a, b) => a.endsAt - b.endsAt);
  if (!next) return refuse(409, "Nothing is running");
  next.hasEnded = true;
  state.minute = next.endsAt;
  return reply(200, { job: next.job.name, run: next.number });
}

export const service: Service<Truth, State> = {
  start: ({ jobs }) => ({ jobs, runs: [], minute: 0 }),
  handle: routes<State>({
    "POST /jobs/:name/runs": start,
    "POST /wait": wait,
    "GET /jobs/:name/runs": (state, _request, name) => {
      const job = state.jobs.find((one) => one.name === name);
      return job ? reply(200, { runs: runsOf(state, job).map(view) }) : refuse(404, "There is no such job");
    },
  }),
};
