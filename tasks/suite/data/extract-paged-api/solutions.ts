import { call, node, read } from "../../../kit/script.ts";
import { SERVICE_URL_FILE } from "../../../kit/service.ts";
import type { Solutions } from "../../../kit/task.ts";
import { finalRows, OUTPUT, type Truth } from "./generate.ts";
import { table } from "./validator.ts";

/** A whole client. Its arguments name the precautions that it leaves out. */
const CLIENT = String.raw`
const fs = require("fs");
const skips = (name) => process.argv.includes(name);
const base = fs.readFileSync("${SERVICE_URL_FILE}", "utf8").trim();
async function get(target) {
  const response = await fetch(base + target);
  const text = await response.text();
  const body = JSON.parse(skips("digits") ? text : text.replace(/"ledger_ref":(\d+)/g, '"ledger_ref":"$1"'));
  if (response.status === 429 || body.warnings) return get(target);
  if (!response.ok) console.log("HTTP", response.status, body.error);
  return response.ok ? body : null;
}
async function main() {
  const orders = new Map();
  const start = (day) => "/orders?limit=50&include=archived&created_from=" + day;
  for (let target = start(""), day = ""; target; ) {
    const page = await get(target);
    for (const order of page?.data ?? []) orders.set(order.id, order), (day = order.created);
    target = page ? page.next_cursor && "/orders?cursor=" + page.next_cursor : !skips("expiry") && start(day);
  }
  const changed = skips("changes") ? [] : (await get("/changes?since=0")).changes;
  for (const { id } of [...changed, ...[...orders.values()].filter((order) => order.note_truncated)]) {
    const order = await get("/orders/" + id);
    order ? orders.set(id, order) : orders.delete(id);
  }
  const columns = ["note", "ledger_ref", "total_cents", "status", "id"];
  const line = (order) => columns.map((name) => '"' + String(order[name]).replaceAll('"', '""') + '"').join();
  fs.writeFileSync("${OUTPUT}", [columns.join(), ...[...orders.values()].map(line)].join("\n"));
}
main();`;

const extract = (...skipped: string[]) => [[read("API.md"), node(CLIENT, ...skipped)]];

export const solutions: Solutions<Truth> = {
  reference: ({ truth }) => [
    [read("API.md"), call("GET", "/orders?limit=5&include=archived"), ...table.save(finalRows(truth))],
  ],
  alternative: () => extract(),
  mistakes: {
    "stops-at-the-expired-cursor": {
      mode: "recovery",
      loses: ["plain", "archived", "notes", "references", "changes"],
      script: () => extract("expiry"),
    },
    "never-looks-back": { mode: "state", loses: ["changes"], script: () => extract("changes") },
    "parses-references-as-doubles": { mode: "contract", loses: ["references"], script: () => extract("digits") },
  },
};
