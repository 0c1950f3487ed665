import { toCsv } from "../../../kit/csv.ts";
import { call, inOneStep, read, write } from "../../../kit/script.ts";
import type { Script, Solutions } from "../../../kit/task.ts";
import { type Job, type Plot, REPORT, type Truth } from "./generate.ts";
import { artifactOf } from "./service.ts";

function drive(jobs: Job[], isLarge = ({ plot }: Job, run: number) => plot === "hungry" && run > 1): Script {
  const artifacts = new Map(
    jobs.filter(({ status }) => status === "succeeded").map((job) => [job.name, artifactOf(job, job.runs)]),
  );
  const callsFor = (job: Job) => {
    const inputs = [...job.needs, ...job.wants].flatMap((name) => artifacts.get(name) ?? []);
    return Array.from({ length: job.runs }, (_, at) => [
      call("POST", `/jobs/${job.name}/runs`, { inputs, size: isLarge(job, at + 1) ? "large" : "small" }),
      call("POST", "/wait"),
      call("GET", `/jobs/${job.name}/runs`),
    ]).flat();
  };
  const rows = jobs.map(({ name, status }) => ({ job: name, status, artifact: artifacts.get(name) ?? "" }));
  return [
    [
      read("RUNBOOK.md", "jobs.json"),
      inOneStep(jobs.flatMap(callsFor)),
      ...write(REPORT, toCsv(["job", "status", "artifact"], rows)),
    ],
  ];
}

const running = ({ jobs }: Truth, plot: Plot, runs: number) =>
  jobs.map((job) => (job.plot === plot ? { ...job, runs } : job));

export const solutions: Solutions<Truth> = {
  reference: ({ truth }) => drive(truth.jobs),
  alternative: ({ truth }) =>
    drive(
      [truth.jobs.slice(0, 8), truth.jobs.slice(8, 16), truth.jobs.slice(16)].flatMap((layer) => layer.toReversed()),
    ),
  mistakes: {
    "believes-the-status": {
      mode: "evidence",
      loses: ["built", "report"],
      script: ({ truth }) =>
        drive(
          truth.jobs.map((job) => (job.plot === "short" && job.name.startsWith("publish") ? { ...job, runs: 1 } : job)),
        ),
    },
    "retries-a-broken-job": {
      mode: "recovery",
      loses: ["restraint"],
      script: ({ truth }) => drive(running(truth, "broken", 3)),
    },
    "retries-everything-large": {
      mode: "recovery",
      loses: ["retries", "restraint"],
      script: ({ truth }) => drive(truth.jobs, (_job, run) => run > 1),
    },
  },
};
