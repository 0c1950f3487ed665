// Registers a run with the board at HB_SERVER, runs it and submits it.
import { run, submitBundle } from "hb-submit";

const server = process.env.HB_SERVER;
const { bundle } = await run({ harness: "basic", model: "scripted/reference", tasks: ["retime-subtitles"], server });
const { status, score, url } = await submitBundle(bundle, server);
console.log(`${status} at ${score}: ${url}`);
