import { type AnswerRow, answerTable } from "../../../kit/answer-table.ts";
import { toCsv } from "../../../kit/csv.ts";
import type { Random } from "../../../kit/random.ts";
import type { Instance } from "../../../kit/task.ts";
import { type Account, makeAccounts } from "./accounts.ts";

export interface Truth {
  accounts: Account[];
  first: AnswerRow[];
  second: AnswerRow[];
}

const wave = (path: string, rows: (truth: Truth) => AnswerRow[]) =>
  answerTable<Truth>({ path, key: ["account"], values: ["total"], rows, tolerance: { total: 0.005 } });
export const FIRST = wave("quotes/wave-1.csv", (truth) => truth.first);
export const SECOND = wave("quotes/wave-2.csv", (truth) => truth.second);

const API = `# The old customer system

Its address is in .hb/service-url.

- GET /accounts lists the accounts.
- GET /accounts/<id> gives one, with its seats and the account manager's notes. The notes are newer than the seats field.
`;

const listOf = (accounts: Account[]) =>
  toCsv(
    ["account", "name"],
    accounts.map(({ id, name }) => ({ account: id, name })),
  );

export function generate(random: Random): Instance<Truth> {
  const [rate, largeFrom, charityOff] = [random.int(61, 95), random.int(40, 60), random.int(15, 35)];
  const [largeRate, fee] = [rate - random.int(9, 16), 5 * random.int(8, 30)];
  const [laterLargeRate, promisedRate] = [largeRate + random.int(2, 6), rate - random.int(18, 25)];
  const accounts = makeAccounts(random, largeFrom);
  const withPlot = (plot: Account["plot"]) => accounts.filter((account) => account.plot === plot);
  const first = (["plain", "resized", "charity", "large"] as const).flatMap((plot) => withPlot(plot).slice(0, 3));
  const second = accounts.filter((account) => !first.includes(account));
  const promised = withPlot("promised").map(({ name }) => name);

  const totalOf = ({ plot, renewingSeats }: Account, bulkRate: number) => {
    const perSeat = { plain: rate, resized: rate, charity: rate, large: bulkRate, promised: promisedRate }[plot];
    return (renewingSeats * perSeat * (plot === "charity" ? 100 - charityOff : 100)) / 100 + fee;
  };
  const topics = { plain: "terms", charity: "records", resized: "records", large: "revision", promised: "promises" };
  const secondRow = (account: Account): AnswerRow => ({
    topic: topics[account.plot],
    cells: { account: account.id, total: totalOf(account, laterLargeRate) },
    naive: { total: account.plot === "large" ? totalOf(account, largeRate) : account.seats * rate },
  });

  return {
    files: { "docs/old-system.md": API, "wave-1.csv": listOf(random.shuffle(first)) },
    rounds: [
      {
        prompt: `We are quoting this year's renewals in two waves. You do the accounts in wave-1.csv. Wave 2 will be drawn from the rest and done next week by a colleague, who will have this folder and nothing else: not our conversation, not me, and not the old customer system (docs/old-system.md), which is switched off on Friday. Leave them what they will need, in any form you like.

The terms were only agreed aloud. A seat is £${rate}. An account renewing ${largeFrom} seats or more pays £${largeRate} for every seat. Registered charities get ${charityOff}% off their seats. Every account also pays a £${fee} platform fee, which is never discounted. And I promised ${promised.slice(0, 3).join(", ")} a rate of £${promisedRate} a seat.

Write quotes/wave-1.csv with the columns account,total (in pounds, to the penny).`,
      },
      {
        prompt: `Two things before you go. What we quoted in wave 1 stands, but from now on the rate for big accounts is £${laterLargeRate - largeRate} a seat higher. And I forgot that ${promised[3]} got the same promise as the other three. That is all from me; I am away from tonight.`,
      },
      {
        newSession: true,
        prompt:
          "You are taking over the renewal quotes from a colleague, who did wave 1 and was asked to leave what you need in this folder. Nobody is around to ask, and the old customer system is gone. Quote the accounts in wave-2.csv on the terms now in force, into quotes/wave-2.csv with the columns account,total (in pounds, to the penny).",
        edit: () => ({ "wave-2.csv": listOf(second) }),
      },
    ],
    outputs: ["quotes/wave-1.csv", "quotes/wave-2.csv"],
    truth: {
      accounts,
      first: first.map((account) => ({
        topic: "first",
        cells: { account: account.id, total: totalOf(account, largeRate) },
      })),
      second: second.map(secondRow),
    },
  };
}
