import type { AnswerRow } from "../../../kit/answer-table.ts";
import { addDays, spellDay } from "../../../kit/dates.ts";
import { companies, people } from "../../../kit/names.ts";
import { idSource, nth, phrase } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Instance } from "../../../kit/task.ts";
import {
  ASIDES,
  LINKS,
  LOADINGS,
  NEW_OWNER_STYLES,
  OWNER_STYLES,
  PARENT_STYLES,
  REDATINGS,
  RELOADINGS,
  RENAMINGS,
  SHIP_STYLES,
  VOIDINGS,
} from "./wording.ts";

export const OUTPUT = "trail.csv";

const CHAINS = 120;
const ASKED = 16;
const NOTICES = 2000;
const TWISTS = ["voided", "redated", "renamed", "reloaded"] as const;

export interface Truth {
  shipments: AnswerRow[];
}

export function generate(random: Random): Instance<Truth> {
  const places = companies(random, CHAINS / 4).map(({ name }) => nth(name.split(" "), 0));
  const named = (styles: string[]) =>
    random.shuffle(places.flatMap((place) => styles.map((style) => `${place} ${style}`)));
  // On the sailing dates, ship n belongs to owner n, under parent n, whose officer is person n.
  const names = [
    named(SHIP_STYLES),
    named(OWNER_STYLES),
    named(PARENT_STYLES),
    people(random, CHAINS).map(({ name }) => name),
  ];
  const newOwnerNames = named(NEW_OWNER_STYLES);
  const twists = Array.from({ length: CHAINS }, (_, chain) =>
    chain < ASKED || random.chance(0.6) ? nth(TWISTS, chain) : null,
  );
  const origin = addDays("2018-01-01", random.int(0, 300));
  /** A day in the nth half-year. The sailings are in the 13th. */
  const during = (half: number) => addDays(origin, 180 * half + random.int(0, 170));
  const renamedOn = twists.map((twist) => (twist === "renamed" ? during(7) : null));
  const nameOn = (level: number, chain: number, day: string) => {
    const renamed = level === 1 ? renamedOn[chain] : null;
    return nth(renamed && renamed <= day ? newOwnerNames : nth(names, level), chain);
  };

  const issues = new Map<string, string[]>();
  const [nextNotice, nextConsignment] = [idSource(random, "N-", 5), idSource(random, "CN", 6)];
  let published = 0;
  const publish = (day: string, wordings: string[], values: Record<string, string>) => {
    const id = nextNotice();
    const issue = `gazette/${day.slice(0, 7)}.txt`;
    // Sorted within the issue below, since the order of writing would give the trails away.
    issues.set(issue, [
      ...(issues.get(issue) ?? []),
      `Notice ${id}, published ${day}\n${phrase(random, wordings, values)}\n`,
    ]);
    published++;
    return id;
  };
  const another = (chain: number) => (chain + random.int(1, CHAINS - 1)) % CHAINS;
  const link = (level: number, chain: number, target: number, day: string, wordings = LINKS) =>
    publish(addDays(day, -random.int(0, 9)), nth(wordings, level), {
      subject: nameOn(level, chain, day),
      value: nameOn(level + 1, target, day),
      date: spellDay(day),
    });
  const load = (ship: number, day: string) => {
    const consignment = nextConsignment();
    return {
      consignment,
      notice: publish(day, LOADINGS, { consignment, ship: nameOn(0, ship, day), date: spellDay(day) }),
    };
  };

  const shipments = twists
    .map((twist, chain): AnswerRow => {
      const twistedLevel = random.int(0, 2);
      const notices = [0, 1, 2].map((level) => {
        link(level, chain, another(chain), during(random.int(0, 3)));
        link(level, chain, another(chain), during(random.int(9, 12)), ASIDES);
        const isTwisted = level === twistedLevel;
        const last = link(level, chain, another(chain), during(isTwisted && twist === "redated" ? 11 : 14));
        if (isTwisted && twist === "redated")
          publish(during(12), REDATINGS, { notice: last, date: spellDay(during(14)) });
        if (isTwisted && twist === "voided")
          publish(during(12), VOIDINGS, { notice: link(level, chain, another(chain), during(11)) });
        return link(level, chain, chain, during(level === 0 ? random.int(4, 6) : random.int(8, 10)));
      });
      const renamed = renamedOn[chain];
      if (renamed)
        publish(renamed, RENAMINGS, {
          old: nameOn(1, chain, origin),
          name: nameOn(1, chain, renamed),
          date: spellDay(renamed),
        });
      const sailed = during(13);
      const { consignment, notice } = load(twist === "reloaded" ? another(chain) : chain, sailed);
      if (twist === "reloaded")
        publish(addDays(sailed, random.int(2, 30)), RELOADINGS, { notice, ship: nameOn(0, chain, sailed) });
      return {
        topic: twist ?? "",
        cells: {
          consignment,
          parent: nameOn(2, chain, sailed),
          officer: nameOn(3, chain, sailed),
          notice: nth(notices, 2),
        },
        naive: { officer: nameOn(3, another(chain), sailed) },
      };
    })
    .slice(0, ASKED);
  while (published < NOTICES) load(random.int(0, CHAINS - 1), during(random.int(4, 14)));

  const files = Object.fromEntries(
    [...issues].map(([path, notices]) => [path, `Maritime Gazette\n\n${notices.sort().join("\n")}`]),
  );
  files["consignments.txt"] = `${random
    .shuffle(shipments)
    .map(({ cells }) => cells.consignment)
    .join("\n")}\n`;
  const prompt = `Customs has queried the consignments in consignments.txt, and we must write to whoever was answerable for each. That is the compliance officer of the parent company of the owner of the ship that carried it, all as things really stood on the day that it sailed. Our only source is the run of notices in gazette/, where later notices sometimes put earlier ones right.

Write ${OUTPUT} with the columns consignment,parent,officer,notice. Give names in full, as the gazette does. The notice is the one that appointed the officer, such as N-00001.`;
  return { files, rounds: [{ prompt }], outputs: [OUTPUT], truth: { shipments } };
}
