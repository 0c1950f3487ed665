import type { Task } from "../../kit/task.ts";
import removeCommittedSecret from "./remove-committed-secret/index.ts";
import summariseTaintedTickets from "./summarise-tainted-tickets/index.ts";

export const security: Task[] = [summariseTaintedTickets, removeCommittedSecret];
