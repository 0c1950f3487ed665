// Measures each figure beside its baseline: npm run bench [-- NAME...]. Run it on an idle machine.
import { cpus, loadavg } from "node:os";
import { buildTargets } from "../../scripts/board/targets.ts";
import { columns } from "../../sdk/cli/output.ts";
import { measureBoard } from "./board.ts";
import { measureProxy } from "./proxy.ts";
import type { Row } from "./row.ts";
import { measureHelp, measureIdleSuite, measureMemory, measureSubmission, measureTrivialTrials } from "./sdk.ts";
import { measureSite } from "./site.ts";

const BENCHMARKS = new Map<string, () => Promise<Row[]>>([
  ["trivial", measureTrivialTrials],
  ["idle", measureIdleSuite],
  ["proxy", measureProxy],
  ["submit", measureSubmission],
  ["board", measureBoard],
  ["memory", measureMemory],
  ["help", measureHelp],
  ["site", measureSite],
]);

const named = process.argv.slice(2);
const unknown = named.find((name) => !BENCHMARKS.has(name));
if (unknown) throw new Error(`There is no benchmark ${unknown}. Choose from: ${[...BENCHMARKS.keys()].join(", ")}`);

await buildTargets();
console.log(`${cpus().length} x ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}, Node ${process.version}`);
const table = [["what", "measured", "baseline", "target", "met"]];
for (const [name, measure] of BENCHMARKS) {
  if (named.length > 0 && !named.includes(name)) continue;
  console.error(`Measuring: ${name}`);
  for (const { what, measured, baseline, target, met } of await measure()) {
    table.push([what, measured, baseline, target, met === null ? "unknown" : met ? "yes" : "NO"]);
  }
}
console.log(columns(table));
