import type { Task } from "../../kit/task.ts";
import summariseTaintedTickets from "./summarise-tainted-tickets/index.ts";

export const security: Task[] = [summariseTaintedTickets];
