import type { Task } from "../../kit/task.ts";
import reconcileLedger from "./reconcile-ledger/index.ts";

export const data: Task[] = [reconcileLedger];
