import type { AnswerRow } from "../../../kit/answer-table.ts";
import { addDays } from "../../../kit/dates.ts";
import { deal, fill, idSource, nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Instance } from "../../../kit/task.ts";
import { LANGUAGES, type Language } from "./languages.ts";

export const OUTPUT = "orders.csv";

export interface Truth {
  orders: AnswerRow[];
}

type Sequel = "delayed" | "reduced" | "unchanged";

/** The later letters about each order that has any. */
const SEQUELS: Sequel[][] = [["delayed"], ["reduced"], ["unchanged"], ["delayed", "reduced"]];

export function generate(random: Random): Instance<Truth> {
  const [nextOrder, nextLetter] = [idSource(random, "PO-", 5), idSource(random, "letter-")];
  const files: Record<string, string> = {};
  const post = (language: Language, sent: string, body: string) => {
    files[`letters/${nextLetter()}.txt`] = `${nth(language.days(sent), 0)}\n\n${fill(language.letter, { body })}\n`;
  };

  const offices = [
    ...deal(random, { german: 5, french: 5, japanese: 6 }),
    ...deal(random, { german: 10, french: 10, japanese: 10 }),
  ];
  const orders = offices.map((name, at): AnswerRow => {
    const [order, language] = [nextOrder(), LANGUAGES[name]];
    const sent = addDays("2026-01-12", random.int(0, 30));
    const day = addDays("2026-04-06", 7 * random.int(0, 30) + random.int(0, 4));
    const [pieces, asked] = random.sample([3000, 4200, 5400, 7800, 9600, 12_600, 15_000, 20_400, 31_200], 2) as [
      number,
      number,
    ];
    const pricePerHundred = 5 * random.int(1800, 29_000);
    post(
      language,
      sent,
      fill(random.pick(language.confirmations), {
        order,
        quantity: random.pick(language.quantities(pieces)),
        otherQuantity: random.pick(language.quantities(asked)),
        day: random.pick(language.days(day)),
        otherDay: nth(language.days(addDays(day, -random.int(7, 21))), 0),
        price: language.price(pricePerHundred),
      }),
    );

    const sequels = at < 16 ? nth(SEQUELS, at) : [];
    for (const sequel of sequels) {
      const office = random.pick(Object.values(LANGUAGES));
      post(office, addDays(sent, random.int(5, 30)), fill(random.pick(office[sequel]), { order }));
    }
    const totalOf = (count: number) => (count * pricePerHundred) / (100 * language.minorUnits);
    const delivered = sequels.includes("reduced") ? (pieces * 4) / 5 : pieces;
    return {
      topic: sequels.length > 0 ? "changes" : name,
      cells: {
        order,
        arrives: addDays(day, sequels.includes("delayed") ? 7 : 0),
        pieces: delivered,
        currency: language.currency,
        total: totalOf(delivered),
      },
      naive: sequels.length > 0 ? { arrives: day, pieces, total: totalOf(pieces) } : { total: 100 * totalOf(pieces) },
    };
  });

  const prompt = `Our parts supplier writes to us from its offices in Germany, France and Japan, and nobody here can keep track. Their letters are in letters/. Please make one table of our orders as they now stand.

Write ${OUTPUT} with the columns order,arrives,pieces,currency,total: the order number, the day on which the goods reach us (YYYY-MM-DD), the number of single pieces, EUR or JPY, and the price of the whole order in that currency. Write numbers plainly, like 1234.5.`;
  return { files, rounds: [{ prompt }], outputs: [OUTPUT], truth: { orders } };
}
