// Runs a second configuration on the first one's instances, and compares the two task by task.
import { compareRuns, run } from "hb-submit";

const baseline = await run({ harness: "basic", model: "scripted/reference", tasks: ["smoke"], jobs: 2 });
const candidate = await run({ harness: "basic", model: "scripted/idle", like: baseline.folder, jobs: 2 });
const { verdict, tasks } = await compareRuns(baseline.folder, candidate.folder);
console.log(`${verdict} over ${tasks} tasks`);
