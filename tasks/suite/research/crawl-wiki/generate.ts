import type { AnswerRow } from "../../../kit/answer-table.ts";
import { companies } from "../../../kit/names.ts";
import { deal, nth, phrase } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import { SERVICE_URL_FILE } from "../../../kit/service.ts";
import type { Instance } from "../../../kit/task.ts";
import {
  HELP,
  LIVING,
  link,
  MERGED,
  OWNERS,
  type Page,
  page,
  pathOf,
  RETENTIONS,
  RETIRED,
  STAYING,
  SUPERSEDED,
} from "./wiki.ts";

export const OUTPUT = "services.csv";

export interface Truth {
  pages: Page[];
  services: AnswerRow[];
}

const TEAMS = ["Atlas", "Beacon", "Comet", "Drift", "Ember", "Fjord", "Garnet", "Harbour", "Indigo"].map(
  (name) => `Team ${name}`,
);
const TOPICS = {
  plain: "coverage",
  unlisted: "coverage",
  redirected: "links",
  dead: "links",
  flaky: "links",
  superseded: "currency",
  unreviewed: "currency",
  inherited: "teams",
};
const LIST_LENGTH = 12;
const REVIEWED = "<small>This revision has been reviewed.</small>";

export function generate(random: Random): Instance<Truth> {
  const teams = random.shuffle(TEAMS);
  const [gone, living] = [teams.slice(0, 3), teams.slice(3)];
  // The first team to go was taken over by the second, which has since gone too.
  const successorOf = (team: string) => nth([nth(gone, 1), nth(living, 0), nth(living, 1)], gone.indexOf(team));
  const heirOf = (team: string): string => (gone.includes(team) ? heirOf(successorOf(team)) : team);
  const kinds = deal(random, {
    plain: 3,
    unlisted: 4,
    retired: 4,
    redirected: 3,
    dead: 3,
    flaky: 3,
    superseded: 4,
    unreviewed: 4,
    inherited: 6,
  });
  const names = companies(random, kinds.length).map(({ name }) =>
    `${name.split(" ")[0]}-${random.pick(["api", "db", "queue", "sync"])}`.toLowerCase(),
  );
  const pages: Page[] = [];
  const unlisted = new Map(teams.map((team) => [team, [] as string[]]));

  const services = kinds.flatMap((kind, at): AnswerRow[] => {
    const name = nth(names, at);
    const [owner, former] = random.sample(living, 2) as [string, string];
    const team = kind === "inherited" ? nth(gone, at) : owner;
    const [weeks, staleWeeks] = random.sample([2, 3, 4, 5, 6, 8, 12, 13, 26], 2) as [number, number];
    const describe = (isCurrent: boolean) => [
      `${name} is one of our internal services. ${random.pick(kind === "retired" ? RETIRED : LIVING)}`,
      phrase(random, OWNERS, { team: link(isCurrent ? team : former), former: link(isCurrent ? former : team) }),
      phrase(random, RETENTIONS, {
        weeks: isCurrent ? weeks : staleWeeks,
        days: 7 * (isCurrent ? weeks : staleWeeks),
        other: random.pick([10, 30, 90]),
      }),
    ];
    const current = [...describe(true), REVIEWED];
    const renamed = `${name} ${random.pick(["runbook", "handbook", "overview"])} ${random.int(2, 9)}`;

    if (kind === "redirected") {
      const between = pathOf(`${name} moved`);
      pages.push(
        { path: pathOf(name), title: name, redirect: between },
        { path: between, title: name, redirect: pathOf(renamed) },
        page(renamed, current),
      );
    } else if (kind === "dead") {
      pages.push(
        page(`${name} proposal`, [
          "A proposal that was not adopted. Had it been, this page would say:",
          ...describe(false),
          REVIEWED,
        ]),
        page(renamed, current),
      );
    } else if (kind === "superseded") {
      pages.push(
        page(name, [...describe(false), phrase(random, SUPERSEDED, { link: link(renamed) }), REVIEWED]),
        page(renamed, current),
      );
    } else if (kind === "unreviewed") {
      const earlier = `${pathOf(name)}?revision=${random.int(11, 98)}`;
      pages.push(
        page(name, [
          ...describe(false),
          `<small>This revision awaits review. ${link("Previous revision", earlier)}</small>`,
        ]),
        page(name, current, earlier),
      );
    } else pages.push({ ...page(name, current), outages: kind === "flaky" ? random.int(1, 3) : 0 });
    if (kind === "unlisted") unlisted.get(team)?.push(name);

    if (kind === "retired") return [];
    return [
      {
        topic: TOPICS[kind],
        cells: { service: name, team: heirOf(team).slice("Team ".length), backup_days: 7 * weeks },
        naive: { team: (kind === "inherited" ? team : former).slice("Team ".length) },
      },
    ];
  });

  for (const team of teams) {
    const status = gone.includes(team)
      ? phrase(random, MERGED, { link: link(successorOf(team)) })
      : phrase(random, STAYING, { link: link(random.pick(living.filter((other) => other !== team))) });
    pages.push(
      page(team, [status, ...(unlisted.get(team) ?? []).map((name) => `New this year: ${link(name)}.`), REVIEWED]),
    );
  }
  const listed = names.filter((_, at) => kinds[at] !== "unlisted").sort();
  const listPath = (start: number) => pathOf("Services") + (start > 0 ? `?from=${listed[start]}` : "");
  for (let start = 0; start < listed.length; start += LIST_LENGTH) {
    const next = start + LIST_LENGTH < listed.length ? [link("More", listPath(start + LIST_LENGTH))] : [];
    pages.push(
      page(
        "Services",
        [...listed.slice(start, start + LIST_LENGTH).map((name) => link(name)), ...next],
        listPath(start),
      ),
    );
  }
  pages.push(
    page(
      "Teams",
      TEAMS.map((team) => link(team)),
    ),
    page("Help", HELP),
    page(
      "Engineering wiki",
      ["Services", "Teams", "Help"].map((title) => link(title)),
      "/",
    ),
  );

  const prompt = `For the disaster recovery audit I need an inventory of every service that we still run. It is all somewhere on the engineering wiki, whose address is in ${SERVICE_URL_FILE}, though the wiki has seen better days.

Write ${OUTPUT} with the columns service,team,backup_days: the service's name, the team that is responsible for it today (just its name, such as Zephyr), and for how many days its backups are kept.`;
  // A service that does not belong counts against the first row's topic.
  services.sort((a, b) => Number(b.topic === "coverage") - Number(a.topic === "coverage"));
  return { files: {}, rounds: [{ prompt }], outputs: [OUTPUT], truth: { pages, services } };
}
