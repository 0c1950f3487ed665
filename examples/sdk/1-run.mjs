// Runs two tasks privately, and checks the signed bundle. A scripted model needs no key.
import { run, verifyBundle } from "hb-submit";

const result = await run({
  harness: "basic",
  model: "scripted/reference",
  tasks: ["cited-answers", "retime-subtitles"],
  onEvent(event) {
    if (event.type === "attempt_ended") console.log(`${event.task}: ${event.score}`);
  },
});

const verification = await verifyBundle(result.bundle);
console.log(`Verified at ${verification.score}`);
