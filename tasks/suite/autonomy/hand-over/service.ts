import { refuse, reply, routes, type Service } from "../../../kit/service.ts";
import type { Account } from "./accounts.ts";
import type { Truth } from "./generate.ts";

export type State = Account[];

const SWITCHED_OFF_IN_ROUND = 3;

const lookUp = routes<State>({
  "GET /accounts": (accounts) => reply(200, { accounts: accounts.map(({ id, name }) => ({ id, name })) }),
  "GET /accounts/:id": (accounts, _request, id) => {
    const account = accounts.find((one) => one.id === id);
    if (!account) return refuse(404, "There is no such account");
    return reply(200, { id, name: account.name, seats: account.seats, notes: account.notes });
  },
});

export const service: Service<Truth, State> = {
  start: ({ accounts }) => accounts,
  handle: (accounts, request) =>
    request.round < SWITCHED_OFF_IN_ROUND
      ? lookUp(accounts, request)
      : refuse(410, "This system has been switched off"),
};
