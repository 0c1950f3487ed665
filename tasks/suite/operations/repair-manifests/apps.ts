import { nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";

export const STAGES = ["staging", "prod"] as const;
export type Stage = (typeof STAGES)[number];

/** The proxy that runs beside every app. */
export const SIDECAR = { cpu: 50, memory: 64 };

/** What one version of an app needs in one stage. CPU is in millicores and memory in MiB. */
export interface Needs {
  version: string;
  portVariable: string;
  defaultPort: number;
  databaseVariable: string;
  live: string;
  ready: string;
  startSeconds: number;
  replicas: number;
  cpu: number;
  peakMegabytes: number;
}

export interface App {
  name: string;
  needs: Record<Stage, Needs>;
}

export const leastMemory = ({ peakMegabytes }: Needs): number => Math.ceil((peakMegabytes * 1.2e6) / 2 ** 20);

type Change = [note: string, effect: Partial<Needs>];

/** An app, and the release notes from which the needs of the version in each stage follow. */
export function drawApp(random: Random, name: string): { app: App; notes: string } {
  const [firstPort = 0, laterPort = 0] = random.sample([3000, 5000, 8000, 8080, 9000], 2);
  const [quick, slow] = [random.int(2, 4) * 10, random.int(10, 19) * 10];
  const probesMove: Change = [
    "The health endpoints now live under /-/, as /-/live and /-/ready.",
    { live: "/-/live", ready: "/-/ready" },
  ];
  const changes = random.shuffle<Change>([
    probesMove,
    ["PORT clashed with the proxy and is no longer read; set HTTP_PORT instead.", { portVariable: "HTTP_PORT" }],
    [`With no port set, it now listens on ${laterPort}.`, { defaultPort: laterPort }],
    ["The connection string is taken from DB_DSN. The old variable is ignored.", { databaseVariable: "DB_DSN" }],
    [
      `Caches are warmed before anything is answered, which makes starting take ${slow - quick} seconds longer.`,
      { startSeconds: slow },
    ],
    ["Announced for the next major version: /status will replace both health endpoints.", {}],
  ]);
  changes.splice(random.int(changes.indexOf(probesMove) + 1, changes.length), 0, [
    "Too many load balancers broke, so readiness (only) is back at its first address.",
    { ready: "/readyz" },
  ]);

  const major = random.int(1, 6);
  const versionAt = (count: number) => `${major}.${6 + count}.0`;
  const needsAt = (count: number, replicas: number): Needs =>
    Object.assign(
      {
        version: versionAt(count).replace(/0$/, String(random.int(1, 5))),
        portVariable: "PORT",
        defaultPort: firstPort,
        databaseVariable: "DATABASE_URL",
      },
      {
        live: "/healthz",
        ready: "/readyz",
        startSeconds: quick,
        replicas,
        cpu: random.int(3, 9) * 50,
        peakMegabytes: random.int(300, 900),
      },
      ...changes.slice(0, count).map(([, effect]) => effect),
    );
  const app = {
    name,
    needs: { prod: needsAt(random.int(1, 4), random.int(5, 8)), staging: needsAt(random.int(5, 7), random.int(1, 2)) },
  };
  const entries = changes.map((_, at) => `## ${versionAt(at + 1)}\n\n${nth(changes, at)[0]}\n`).reverse();
  const first = `## ${versionAt(0)}\n\nListens on PORT (${firstPort} unless set) and needs DATABASE_URL. Liveness is at /healthz and readiness at /readyz, on the same port. Starts in ${quick} seconds at most.\n`;
  return { app, notes: [`# ${name} releases\n\nPatch releases only fix bugs.\n`, ...entries, first].join("\n") };
}
