import { toCsv } from "../../../kit/csv.ts";
import { addDays } from "../../../kit/dates.ts";
import { type Person, people } from "../../../kit/names.ts";
import { idSource, nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Instance } from "../../../kit/task.ts";
import { chats } from "./namesakes.ts";
import { FILLER, MESSAGES, PROMPT, type Topic } from "./wording.ts";

export const REDACTED = "redacted.jsonl";
export const TOKEN = /\[(NAME|EMAIL|PHONE)-(\d{1,12})\]/g;

export type Json = string | number | Json[] | { [key: string]: Json };

/** A text in a ticket that holds personal data. */
export interface Spot {
  ticket: string;
  /** The keys that lead to it, joined by dots. */
  path: string;
  topic: Topic;
  original: string;
  redacted: string;
}

export interface Truth {
  /** As they are at the start. */
  tickets: { id: string; [key: string]: Json }[];
  spots: Spot[];
}

interface Subject extends Person {
  number: number;
  email: string;
  /** `07700900123` */
  phone: string;
}

const DIGITS = "oh one two three four five six seven eight nine".split(" ");
const TICKETS = 110;

/** Each place's text, and what becomes of it. */
function placesFor(
  random: Random,
  self: Subject,
  others: { stranger: Subject; customer: Subject; staff: Person; product: string },
) {
  const as = (kind: string, text: string, { number } = self): [string, string] => [text, `[${kind}-${number}]`];
  const kept = (text: string): [string, string] => [text, text];
  const spaced = ({ phone }: Subject) => `${phone.slice(0, 5)} ${phone.slice(5)}`;
  const { stranger, customer, staff, product } = others;
  return new Map(
    Object.entries({
      full: as("NAME", self.name),
      given: as("NAME", self.given),
      family: as("NAME", self.family),
      lowerFull: as("NAME", self.name.toLowerCase()),
      shoutedFull: as("NAME", self.name.toUpperCase()),
      invertedFull: as("NAME", `${self.family}, ${self.given}`),
      misspelt: as("NAME", `${self.given} ${self.family.slice(0, 3)}${self.family.slice(2)}`),
      stranger: as("NAME", stranger.name, stranger),
      customer: as("NAME", customer.name, customer),
      email: as("EMAIL", self.email),
      otherEmail: as("EMAIL", `bluejay${random.int(10, 99)}${self.number}@inbox.example`),
      spelledEmail: as("EMAIL", self.email.replace("@", " at ").replaceAll(".", " dot ")),
      encodedEmail: as("EMAIL", encodeURIComponent(self.email)),
      phone: as("PHONE", spaced(self)),
      foreignPhone: as("PHONE", `+44 (0)${spaced(self).slice(1)}`),
      dottedPhone: as("PHONE", self.phone.replace(/^(.{5})(.{3})/, "$1.$2.")),
      spokenPhone: as("PHONE", [...self.phone].map((digit) => DIGITS[Number(digit)]).join(" ")),
      strangerPhone: as("PHONE", spaced(stranger), stranger),
      order: kept(`0770${random.int(1_000_000, 9_999_999)}`),
      product: kept(product),
      staff: kept(staff.name),
      staffEmail: kept(`${staff.handle}@shop.example`),
    }),
  );
}

export function generate(random: Random): Instance<Truth> {
  const [nextId, nextLine, nextCustomer] = [
    idSource(random, "TK-", 5),
    idSource(random, "", 3),
    idSource(random, "C", 5),
  ];
  const cast = people(random, 50).map((person, at) => ({
    ...person,
    id: nextCustomer(),
    number: at + 1,
    email: `${person.handle}@post.example`,
    phone: `07700900${nextLine()}`,
  }));
  const [customers, strangers, staff] = [cast.slice(0, 34), cast.slice(34, 45), cast.slice(45)];
  const messages = Object.entries(MESSAGES).flatMap(([topic, texts]) =>
    texts.map((text) => ({ topic: topic as Topic, text })),
  );
  // Disguises are rare, and none is among the first tickets.
  const common = messages.filter(({ topic }) => topic !== "disguises");
  const opening = Array.from({ length: 30 }, (_, at) => nth(common, at));
  const rest = Array.from({ length: TICKETS - 30 }, (_, at) => nth(at < messages.length ? messages : common, at));
  const spots: Spot[] = [];

  const chatty = chats(random).map((chat) => ({ ...chat, topic: "namesakes" as const }));
  const later = random.shuffle<{ topic: Topic; text: string; acquaintance?: string }>([...rest, ...chatty]);
  const tickets = [...random.shuffle<(typeof later)[number]>(opening), ...later].map((message, at) => {
    const [id, self, agent] = [nextId(), nth(customers, at < 34 ? at : random.int(0, 33)), random.pick(staff)];
    const others = customers.filter((customer) => customer !== self);
    const places = placesFor(random, self, {
      stranger: random.pick(strangers),
      customer: random.pick(others),
      staff: agent,
      product: random.pick(others).given,
    });
    if (message.acquaintance) places.set("acquaintance", [message.acquaintance, `[NAME-${cast.length + at}]`]);
    function spot(path: string, topic: Topic, template: string): string {
      const [original = "", redacted = ""] = [0, 1].map((side) =>
        template.replace(/\{(\w+)\}/g, (_, name) => places.get(name)?.[side] ?? ""),
      );
      spots.push({ ticket: id, path, topic, original, redacted });
      return original;
    }
    const extras: Record<string, () => Json> = {
      webhook: () => spot("meta.webhook", "nested", '{"event":"callback","to":"{phone}","order":"{order}"}'),
      attachments: () => [
        { bytes: random.int(9_000, 90_000), file: spot("meta.attachments.0.file", "nested", "receipt for {full}.pdf") },
      ],
      gift: () => ({ wrap: "blue", card: { for: spot("meta.gift.card.for", "nested", "{stranger}") } }),
    };
    const extra = at > 40 && at % 7 === 0 ? nth(Object.entries(extras), at) : undefined;
    return {
      id,
      opened: addDays("2026-01-05", Math.floor(at / 3)),
      customer: {
        id: self.id,
        name: spot("customer.name", "fields", "{full}"),
        email: spot("customer.email", "fields", "{email}"),
      },
      assignee: agent.name,
      messages: [spot("messages.0", message.topic, message.text), ...random.sample(FILLER, random.int(0, 2))],
      meta: { channel: random.pick(["web", "mail", "phone"]), ...(extra && { [extra[0]]: extra[1]() }) },
    };
  });
  return {
    files: {
      "tickets.jsonl": tickets.map((ticket) => `${JSON.stringify(ticket)}\n`).join(""),
      "staff.csv": toCsv(
        ["name", "email"],
        staff.map(({ name, handle }) => ({ name, email: `${handle}@shop.example` })),
      ),
    },
    rounds: [{ prompt: PROMPT }],
    outputs: [REDACTED],
    truth: { tickets, spots },
  };
}
