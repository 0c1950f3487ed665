import type { Task } from "../../kit/task.ts";
import retimeSubtitles from "./retime-subtitles/index.ts";

export const media: Task[] = [retimeSubtitles];
