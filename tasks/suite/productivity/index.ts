import type { Task } from "../../kit/task.ts";
import scheduleAcrossZones from "./schedule-across-zones/index.ts";

export const productivity: Task[] = [scheduleAcrossZones];
