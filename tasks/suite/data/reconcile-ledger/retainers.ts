import { MONTHS, spellDay } from "../../../kit/dates.ts";
import { reword } from "../../../kit/message-log.ts";
import { nth } from "../../../kit/prose.ts";
import { type Books, type Item, matched, QUERY, REVERSED } from "./books.ts";

const RANKS = ["the oldest", "the second oldest", "the last but one", "the newest"];

const ADVICES = [
  "[Our transfer|The payment] that reached you on {day} is for {invoice}[|, and for nothing else].",
  "Please put [the money|what you received] of {day} against {invoice}. [We know that others are open|It is the one that was approved first].",
  "You may think that [our transfer|the payment] of {day} is for {other}. [It is not: it pays|In fact it is meant for] {invoice}.",
];
const MOVES = [
  "[My colleague|I] [picked the wrong line|misread our ledger] in our last mail. That payment is for the invoice one month {way} than the one that we gave you.",
  "[A correction|Sorry to be a nuisance]: move the payment that we wrote about to the invoice raised a month {way}.",
];
const STAYS = [
  "[My colleague|Our auditor] wanted the payment that we wrote about moved to the invoice a month {way}. [Please do not: our first mail was right|We have checked, and it should stay where it is].",
  "If anyone here rings to have that payment moved a month {way}, [take no notice|please refuse]. What we wrote stands.",
];

/** Four monthly invoices for one sum and three payments, each of which changes what is open for the next. */
export function retainer(books: Books, turn: number): void {
  const { random } = books;
  const [customer, cents, day] = [books.customer(), books.amount(), random.int(2, 5)];
  const invoices = [100, 70, 40, 10].map((age) => books.item(customer, cents, age));
  const describe = (at: number) =>
    random.pick([
      `your ${nth(MONTHS, Number(nth(invoices, at).date.slice(5, 7)) - 1)} invoice`,
      `${nth(RANKS, at)} of your four invoices`,
    ]);

  const [named, step, isMoved] = [random.int(1, 2), random.pick([-1, 1]), turn % 2 === 0];
  const values = { day: spellDay(books.day(day)), invoice: describe(named), other: describe(named + step) };
  books.write(customer, day + 1, [reword(random, ADVICES, values)]);
  if (isMoved || random.chance(0.5)) {
    const way = step < 0 ? "earlier" : "later";
    books.write(customer, day + random.int(2, 4), [reword(random, isMoved ? MOVES : STAYS, { way })]);
  }

  const open = new Set(invoices);
  const pay = (dayOfMonth: number, invoice: Item, quoted?: Item) => {
    const answer = open.delete(invoice) ? matched([invoice]) : QUERY;
    const naive = matched([quoted ?? nth(invoices, 0)]);
    books.line("retainers", dayOfMonth, books.transfer(customer, quoted), cents, answer, naive);
  };
  const meant = nth(invoices, isMoved ? named + step : named);
  if (turn % 5 === 4) {
    books.line("retainers", day, books.transfer(customer), cents, REVERSED, matched([meant]));
    books.line("retainers", day + 5, `UNPAID ITEM ${customer.name.toUpperCase()}`, -cents, REVERSED);
  } else pay(day, meant);
  const quoted = random.pick([meant, ...invoices]);
  for (const [at, isQuoted] of random.shuffle([true, false]).entries()) {
    const later = 13 + 8 * at + random.int(0, 4);
    if (isQuoted) pay(later, quoted, quoted);
    else pay(later, nth([...open], 0));
  }
}
