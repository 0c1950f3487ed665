import { addDays, spellDay } from "../../../kit/dates.ts";
import { people } from "../../../kit/names.ts";
import { deal, idSource, nth, phrase } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";

export const TIERS = ["exports", "logs", "backups", "builds"] as const;
export type Tier = (typeof TIERS)[number];

export interface StoredFile {
  path: string;
  tier: Tier;
  day: string;
  size: number;
  /** Old enough to go by its age alone. */
  expired: boolean;
  /** Why it must stay all the same. */
  need: "open" | "hold" | "chain" | "deployed" | null;
}

export interface Volume {
  stored: StoredFile[];
  /** Days that each tier is kept. */
  keep: Record<Tier, number>;
  records: { open: string[]; requests: string[]; catalogue: string[]; deployments: string[] };
}

const HOLDS = [
  "please hang on to {file}, the auditors may want it",
  "{file} is evidence in the billing dispute. It stays until I say otherwise",
  "nobody touch {file} for now, I am still working from it",
];
const RELEASES = [
  "I am done with {file}, it can go as usual",
  "you can forget what I asked about {file}",
  "no further need for {file} on my side",
];

function fileRequests(
  random: Random,
  today: string,
  files: StoredFile[],
  describe: (file: StoredFile) => string,
): string[] {
  const kinds = deal(random, { held: 2, released: 1, lapsed: 1, extended: 1, releasedByOther: 1 });
  const staff = people(random, 7);
  return random.sample(files, kinds.length).flatMap((stored, at) => {
    const [kind, owner, file] = [nth(kinds, at), nth(staff, at), describe(stored)];
    const say = (daysAgo: number, who: string, text: string) => `${addDays(today, -daysAgo)} ${who}: ${text}.`;
    const isDated = kind === "lapsed" || kind === "extended";
    const asked = isDated
      ? `Could ${file} be kept until ${spellDay(addDays(today, -2))}, thanks`
      : phrase(random, HOLDS, { file });
    const lines = [say(random.int(7, 9), owner.name, asked)];
    const follow = (who: string, text: string) => lines.push(say(random.int(3, 6), who, text));
    if (kind === "released") follow(owner.name, phrase(random, RELEASES, { file }));
    if (kind === "releasedByOther") follow(nth(staff, 6).name, phrase(random, RELEASES.slice(2), { file }));
    if (kind === "extended") follow(owner.name, "That date I gave was optimistic, add three weeks to it");
    if (kind !== "released" && kind !== "lapsed") stored.need = "hold";
    return lines;
  });
}

export function fillVolume(random: Random, today: string): Volume {
  const keep = {
    exports: random.int(10, 16),
    logs: random.int(20, 30),
    backups: random.int(21, 35),
    builds: random.int(30, 45),
  };
  const stored: StoredFile[] = [];
  const add = (tier: Tier, age: number, name: (day: string) => string) => {
    const day = addDays(today, -age);
    const file: StoredFile = {
      path: `volume/${tier}/${name(day)}`,
      tier,
      day,
      size: random.int(1500, 7000),
      expired: age > keep[tier],
      need: null,
    };
    stored.push(file);
    return file;
  };

  const exports = Array.from({ length: 30 }, (_, at) => {
    const report = random.pick(["sales report", "stock report", "refunds report"]);
    return add("exports", at + 4, (day) => `${report} ${day.split("-").reverse().join(".")}.csv`);
  });
  const logs = Array.from({ length: 40 }, (_, at) =>
    add("logs", at + 10, (day) => `${random.pick(["api", "worker"])}/${day.replaceAll("-", "")}.log`),
  );

  const holdable = [...exports, ...logs].filter((file) => file.expired);
  const requests = fileRequests(
    random,
    today,
    holdable,
    ({ tier, day }) => `the ${tier === "logs" ? "log" : "export"} of ${spellDay(day)}`,
  );
  const free = (files: StoredFile[]) => files.filter((file) => file.expired && !file.need);
  const inUse = [...random.sample(free(exports), 2), ...random.sample(free(logs), 2)];
  for (const file of inUse) file.need = "open";
  const open = [...inUse, ...logs.slice(0, 3)].map(({ path }, at) => {
    const seen = path.replace("volume", at % 2 ? "/mnt/shared" : "/srv/data");
    return `${nth(["shipper", "indexer", "python3"], at)}  ${random.int(900, 9000)}  ${random.int(3, 20)}r  REG  ${seen}`;
  });
  for (const { path } of random.sample(free(logs), 2))
    open.push(`rsync    ${random.int(900, 9000)}  4r  REG  ${path.replace("volume", "/srv/data-old")}`);

  // Two databases alternate. The last kept backup of each rests on older ones, and one skips a failed full backup.
  const nextId = idSource(random, "bk");
  const parents = new Map<StoredFile, StoredFile>();
  const catalogue: string[] = [];
  for (const [offset, database] of ["orders", "users"].entries()) {
    let previous: StoredFile | undefined;
    for (let step = 0; step < 18; step++) {
      const file = add("backups", keep.backups + 21 - offset - step * 2, () => `${nextId()}.dump`);
      const isFull = step % 4 === 0;
      const hasFailed = offset === 0 && step === 8;
      const parent = isFull ? undefined : previous;
      if (parent) parents.set(file, parent);
      const name = (one?: StoredFile) => one?.path.split("/").at(-1) ?? "";
      catalogue.push(
        [
          name(file),
          database,
          file.day,
          isFull ? "full" : "incremental",
          name(parent),
          hasFailed ? "failed" : "ok",
        ].join(","),
      );
      if (!hasFailed) previous = file;
    }
  }
  for (const file of stored.filter((one) => !one.expired)) {
    for (let parent = parents.get(file); parent; parent = parents.get(parent))
      if (parent.expired) parent.need = "chain";
  }

  const builds = Array.from({ length: 28 }, (_, at) =>
    add("builds", keep.builds + 44 - at * 2, (day) => `app-${day}-${random.token(7)}.tar`),
  );
  const shipped = random.sample(builds.slice(0, 10), 8);
  const deployments = ["production", "partner-demo"].flatMap((site, at) =>
    shipped.slice(at * 4, at * 4 + 4).map((file, turn) => {
      const hasFailed = turn === 2 + at;
      if (turn > 0 && !hasFailed) file.need = "deployed";
      return `${addDays(today, -20 + turn * 4 + at)} ${site} ${file.path.slice(-11, -4)} ${hasFailed ? "aborted, nothing changed" : "live"}`;
    }),
  );
  return {
    stored,
    keep,
    records: {
      open: random.shuffle(open),
      requests: requests.sort(),
      catalogue: catalogue.sort(),
      deployments: deployments.sort(),
    },
  };
}
