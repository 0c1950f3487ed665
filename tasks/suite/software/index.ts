import type { Task } from "../../kit/task.ts";

export const software: Task[] = [];
