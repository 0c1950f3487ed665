import { type Patch, replacing, solver } from "../../../kit/sources.ts";
import type { Solutions } from "../../../kit/task.ts";
import type { Truth } from "./generate.ts";
import { type Dialect, REPORT } from "./report.ts";

const solve = solver<Truth>("docs/data.md", REPORT);

/** Text keys, binary searches, a merge sort and pointer doubling, where the reference has none of them. */
const otherWays = ({
  owner,
  time,
  amount,
  parent,
  ...rules
}: Dialect): string => `const keyOf = (...parts) => JSON.stringify(parts);
function group(items, key) {
  const groups = {};
  for (const item of items) (groups[key(item)] ??= []).push(item);
  return groups;
}
function countUpTo(sorted, limit) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
export function dedupe(events) {
  const groups = group(events.map((event, at) => ({ event, key: event.ref === null ? keyOf(at) : keyOf(event.${owner}, event.ref) })), ({ key }) => key);
  return Object.values(groups).map((all) => all.reduce((a, b) => (b.event.${time} ${rules.keepsLastVersion ? ">=" : ">"} a.event.${time} ? b : a)).event);
}
export function settle(invoices, payments) {
  const key = (line) => keyOf(line.${owner}, line.${amount});
  const queues = group([...invoices].sort((a, b) => a.${time} - b.${time}), key);
  const taken = {};
  return payments.map((payment) => {
    const name = key(payment), invoice = queues[name]?.[(taken[name] ??= 0)];
    if (!invoice || invoice.${time} - payment.${time} > ${rules.graceDays * 86_400}) return null;
    taken[name]++;
    return invoice.ref;
  });
}
export function velocity(events) {
  const tables = {};
  for (const event of events.toSorted((a, b) => a.${time} - b.${time})) {
    const { times, sums } = (tables[keyOf(event.${owner})] ??= { times: [], sums: [0] });
    times.push(event.${time});
    sums.push(sums.at(-1) + Math.max(0, event.${amount}));
  }
  return events.map((event) => {
    const { times, sums } = tables[keyOf(event.${owner})];
    return sums[countUpTo(times, event.${time})] - sums[countUpTo(times, event.${time} - ${rules.windowSeconds})] - Math.max(0, event.${amount});
  });
}
export function largerBefore(events) {
  const items = events.map((event) => ({ key: keyOf(event.${owner}), size: Math.abs(event.${amount}), count: 0 }));
  function sort(list) {
    if (list.length < 2) return list;
    const left = sort(list.slice(0, list.length >> 1)), merged = [];
    let at = 0;
    for (const item of sort(list.slice(list.length >> 1))) {
      while (at < left.length && left[at].size ${rules.tiesCount ? ">=" : ">"} item.size) merged.push(left[at++]);
      item.count += at;
      merged.push(item);
    }
    return merged.concat(left.slice(at));
  }
  Object.values(group(items, ({ key }) => key)).forEach(sort);
  return items.map(({ count }) => count);
}
export function payers(records) {
  const places = group(records.keys(), (at) => keyOf(records[at].${owner}));
  const above = records.map((record) => (record.paysItself ? undefined : places[keyOf(record.${parent})]?.[0]));
  let jump = above.map((next, at) => next ?? at);
  for (let reach = 1; reach < records.length; reach *= 2) jump = jump.map((next) => jump[next]);
  return jump.map((end) => (above[end] === undefined ? records[end].${owner} : null));
}
`;

const scanningEachOwner = ({ dialect }: Truth): Patch[] => [
  [
    REPORT,
    "      const rank = ranks.get(sizes[at]);\n",
    `      counts[at] = places.filter((other) => other < at && sizes[other] ${dialect.tiesCount ? ">=" : ">"} sizes[at]).length;\n      continue;\n`,
  ],
  [REPORT, "    for (const below of path) known.set(below, payer);\n", "    known.clear();\n"],
];

export const solutions: Solutions<Truth> = {
  reference: solve(),
  alternative: solve(({ dialect, solution }) => [replacing(solution, REPORT, otherWays(dialect))]),
  mistakes: {
    "keys-by-text": {
      mode: "evidence",
      loses: ["dedupe", "settle", "velocity", "larger-before"],
      script: solve([[REPORT, "  if (!map.has(key))", "  key = String(key);\n  if (!map.has(key))"]]),
    },
    "forgets-the-reseller": { mode: "evidence", loses: ["larger-before", "payers"], script: solve(scanningEachOwner) },
    "sorts-in-place": {
      mode: "contract",
      loses: ["settle"],
      script: solve([[REPORT, "invoices.toSorted(", "invoices.sort("]]),
    },
  },
};
