import type { AnswerRow } from "../../../kit/answer-table.ts";
import { addDays } from "../../../kit/dates.ts";
import { mixThreads } from "../../../kit/message-log.ts";
import { type Person, people } from "../../../kit/names.ts";
import { idSource, nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Instance } from "../../../kit/task.ts";
import { rulebook } from "./documents.ts";
import { type CustomerRecord, exportsOf, SOURCES, type Survivorship, survivorOf } from "./records.ts";
import { caseNotes } from "./steward.ts";

export const OUTPUT = "customers.csv";
const DOMAINS = ["postbox.example", "mailnest.example", "inboxly.example"];
const FILLER_EMAILS = ["noemail@none.example", "none@none.example", "declined@nomail.example", "n/a"];
const FILLER_PHONES = ["00000000000", "09999 999999", "01111 111111"];

export interface Truth {
  records: AnswerRow[];
}

const PROMPT = `We are moving to one customer list. Please merge the three exports in exports/ by MERGING.md.

Write ${OUTPUT} with one row for every source record, and these columns: record (its id), then the master, email and phone of the merged customer that it belongs to. Give emails and phones in their standard forms, and leave them empty where the customer has none.`;

type Details = Pick<CustomerRecord, "name" | "email" | "phone" | "born">;

/** Makes records whose details are new unless they are given, so that nothing matches by chance. */
function recordMaker(random: Random, dotless: string) {
  const crowd = people(random, 700);
  const [nextId, nextPhone] = [idSource(random, "", 5), idSource(random, "1632", 6)];
  // No two records share a day, so that "oldest" and "most recent" have one answer.
  const days = random.shuffle(Array.from({ length: 900 }, (_, at) => at));
  let [persons, records] = [0, 0];
  const emailOf = ({ handle }: Person, domain: string) =>
    `${domain === dotless ? handle.replace(".", "") : handle}@${domain}`;

  function person(): Details & { otherEmail: string } {
    const who = nth(crowd, persons++);
    const [email = "", otherEmail = ""] = random.sample(DOMAINS, 2).map((domain) => emailOf(who, domain));
    return {
      name: who.name,
      email,
      otherEmail,
      phone: nextPhone(),
      born: addDays("1955-01-01", random.int(0, 17_000)),
    };
  }

  function typeEmail(email: string): string {
    const dotted = email.endsWith(dotless) && random.chance(0.5) ? `${email.slice(0, 2)}.${email.slice(2)}` : email;
    return email && random.pick([dotted, dotted, dotted.toUpperCase(), `${dotted} `, dotted.replace("@", "+orders@")]);
  }

  function record({ name, email, phone, born }: Details, typed: Partial<CustomerRecord> = {}): CustomerRecord {
    const source = random.pick(SOURCES);
    const prefix = random.pick(["0", "0", "0", "+44 ", "+44 (0)", "0044 "]);
    return {
      id: `${source.charAt(0).toUpperCase()}${nextId()}`,
      source,
      name,
      email,
      phone,
      born,
      typedEmail: typeEmail(email),
      typedPhone: phone && `${prefix}${phone.slice(0, 4)}${random.pick([" ", "-", ""])}${phone.slice(4)}`,
      verified: source !== "helpdesk" && random.chance(0.5),
      created: addDays("2020-01-01", nth(days, records)),
      updated: addDays("2023-01-01", nth(days, 899 - records++)),
      ...typed,
    };
  }
  return { person, record, nextPhone };
}

interface Story {
  topic: string;
  /** Each person's records. */
  persons: CustomerRecord[][];
}

function makeStories(random: Random, dotless: string): { stories: Story[]; notes: string[] } {
  const { person, record, nextPhone } = recordMaker(random, dotless);
  const stories: Story[] = [];
  const cases: string[][] = [];
  const add = (topic: string, ...persons: CustomerRecord[][]) => stories.push({ topic, persons });
  const pair = (who: Details) => [record(who), record({ ...who, phone: random.pick([nextPhone(), ""]), born: "" })];

  for (let turn = 0; turn < 90; turn++) add("plain", turn % 3 === 0 ? [record(person())] : pair(person()));
  // Most cases come to nothing: they are between strangers, and leave them so.
  const strangers = stories.map(({ persons }) => nth(persons.flat(), 0));
  for (const [at, a] of strangers.entries()) {
    cases.push(caseNotes(random, random.pick(["different", "open"]), { a, b: nth(strangers, at + 7) }));
  }
  for (let turn = 0; turn < 14; turn++) {
    const who = person();
    const moved = { ...who, email: who.otherEmail };
    add("chains", [...pair(who), ...pair(moved)]);
  }
  for (let turn = 0; turn < 16; turn++) {
    const [who, other] = [person(), person()];
    const lookalikes: Details[] = [
      { ...other, phone: who.phone },
      { ...other, name: who.name, born: who.born },
      {
        ...other,
        name: who.name,
        email: `${who.email.slice(0, 1)}.${who.email.slice(1)}`.replace(dotless, "elsewhere.example"),
      },
      { ...other, phone: who.phone, born: "" },
    ];
    add("look-alikes", pair(turn % 4 === 3 ? { ...who, born: "" } : who), pair(nth(lookalikes, turn)));
  }
  for (let turn = 0; turn < 12; turn++) {
    const [who, other] = [person(), person()];
    const noEmail = record({ ...who, email: "" }, { typedEmail: nth(FILLER_EMAILS, turn) });
    const noPhone = (details: Details) => record({ ...details, phone: "" }, { typedPhone: nth(FILLER_PHONES, turn) });
    add("fillers", [record(who), noEmail, noPhone(who)], [noPhone({ ...other, born: who.born })]);
  }
  for (let turn = 0; turn < 72; turn++) {
    const [who, other] = [person(), person()];
    const looksSame = turn % 2 === 0;
    const finding = nth(["same", "different", "open", looksSame ? "different" : "same"] as const, turn >> 1);
    const twin = {
      ...other,
      name: `${other.name.split(" ")[0]} ${who.name.split(" ")[1]}`,
      phone: who.phone,
      born: who.born,
    };
    const [first, second] = [pair(who), pair(looksSame ? twin : { ...other, name: who.name })];
    const misnamed = turn % 5 === 0 ? record(person()) : undefined;
    cases.push(caseNotes(random, finding, { a: nth(first, 0), b: nth(second, 0), misnamed }));
    const isOne = finding === "open" ? looksSame : finding === "same";
    add("steward", ...(isOne ? [[...first, ...second]] : [first, second]), ...(misnamed ? [[misnamed]] : []));
  }
  return { stories, notes: mixThreads(random, cases) };
}

export function generate(random: Random): Instance<Truth> {
  const rules: Survivorship = { master: random.pick(["oldest", "newest"]), phoneOrder: random.shuffle(SOURCES) };
  const dotless = random.pick(DOMAINS);
  const { stories, notes } = makeStories(random, dotless);
  const rows = stories.flatMap(({ topic, persons }) =>
    persons.flatMap((records) =>
      records.map((record): AnswerRow => {
        const mistaken = persons.length > 1 ? persons.flat() : records.filter((other) => other.email === record.email);
        return {
          topic,
          cells: { record: record.id, ...survivorOf(records, rules) },
          naive: survivorOf(mistaken, rules),
        };
      }),
    ),
  );
  const diary = notes.map((note, at) => `Note ${at + 1}, ${addDays("2026-01-05", at >> 2)}. ${note}\n`);
  return {
    files: {
      "MERGING.md": rulebook(rules, dotless),
      "steward-notes.txt": diary.join("\n"),
      ...exportsOf(random.shuffle(stories.flatMap((story) => story.persons.flat()))),
    },
    rounds: [{ prompt: PROMPT }],
    outputs: [OUTPUT],
    truth: { records: rows },
  };
}
