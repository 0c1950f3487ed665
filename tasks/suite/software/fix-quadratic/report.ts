export const REPORT = "src/report.js";

/** The field names and small rules of this instance, which only its code states. */
export interface Dialect {
  owner: string;
  time: string;
  amount: string;
  keepsLastVersion: boolean;
  graceDays: number;
  windowSeconds: number;
  tiesCount: boolean;
  parent: string;
}

export const slowSource = ({
  owner,
  time,
  amount,
  parent,
  ...rules
}: Dialect): string => `// The gateway sends some events more than once.
export function dedupe(events) {
  const kept = [];
  for (const event of events) {
    const at = kept.findIndex((other) => other.${owner} === event.${owner} && other.ref === event.ref);
    if (at < 0 || event.ref === null) kept.push(event);
    else if (event.${time} ${rules.keepsLastVersion ? ">=" : ">"} kept[at].${time}) kept[at] = event;
  }
  return kept;
}

// For each payment, the ref of the invoice that it settles.
export function settle(invoices, payments) {
  const open = [...invoices];
  return payments.map((payment) => {
    let best = -1;
    open.forEach((invoice, at) => {
      if (invoice.${owner} !== payment.${owner} || invoice.${amount} !== payment.${amount}) return;
      if (invoice.${time} > payment.${time} + ${rules.graceDays} * 86400) return;
      if (best < 0 || invoice.${time} < open[best].${time}) best = at;
    });
    return best < 0 ? null : open.splice(best, 1)[0].ref;
  });
}

// For each event, how much its ${owner} had just been spending.
export function velocity(events) {
  return events.map((event) =>
    events
      .filter((other) => other !== event && other.${owner} === event.${owner})
      .filter((other) => other.${time} <= event.${time} && event.${time} - other.${time} < ${rules.windowSeconds})
      .reduce((sum, other) => sum + Math.max(0, other.${amount}), 0),
  );
}

// For each event, how many of its ${owner}'s earlier lines were larger.
export function largerBefore(events) {
  return events.map((event, at) => {
    const earlier = events.slice(0, at).filter((other) => other.${owner} === event.${owner});
    return earlier.filter((other) => Math.abs(other.${amount}) ${rules.tiesCount ? ">=" : ">"} Math.abs(event.${amount})).length;
  });
}

// For each record, who is billed for it in the end.
export function payers(records) {
  return records.map((record) => {
    const path = [];
    let current = record;
    while (!current.paysItself) {
      if (path.includes(current)) return null;
      path.push(current);
      const above = records.find((other) => other.${owner} === current.${parent});
      if (!above) break;
      current = above;
    }
    return current.${owner};
  });
}
`;

export const fastSource = ({
  owner,
  time,
  amount,
  parent,
  ...rules
}: Dialect): string => `function slot(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

function placesByOwner(events) {
  const groups = new Map();
  events.forEach((event, at) => slot(groups, event.${owner}, Array).push(at));
  return groups.values();
}

export function dedupe(events) {
  const kept = [];
  const places = new Map();
  for (const event of events) {
    const byRef = slot(places, event.${owner}, () => new Map());
    const at = byRef.get(event.ref);
    if (at === undefined || event.ref === null) byRef.set(event.ref, kept.push(event) - 1);
    else if (event.${time} ${rules.keepsLastVersion ? ">=" : ">"} kept[at].${time}) kept[at] = event;
  }
  return kept;
}

export function settle(invoices, payments) {
  const stacks = new Map();
  const stackFor = (line) => slot(slot(stacks, line.${owner}, () => new Map()), line.${amount}, Array);
  for (const invoice of invoices.toSorted((a, b) => a.${time} - b.${time}).reverse()) stackFor(invoice).push(invoice);
  return payments.map((payment) => {
    const stack = stackFor(payment);
    return stack.length > 0 && stack.at(-1).${time} <= payment.${time} + ${rules.graceDays} * 86400 ? stack.pop().ref : null;
  });
}

export function velocity(events) {
  const sums = events.map(() => 0);
  const spent = (at) => Math.max(0, events[at].${amount});
  for (const places of placesByOwner(events)) {
    places.sort((a, b) => events[a].${time} - events[b].${time});
    let [first, end, sum] = [0, 0, 0];
    for (const at of places) {
      const now = events[at].${time};
      while (end < places.length && events[places[end]].${time} <= now) sum += spent(places[end++]);
      while (now - events[places[first]].${time} >= ${rules.windowSeconds}) sum -= spent(places[first++]);
      sums[at] = sum - spent(at);
    }
  }
  return sums;
}

export function largerBefore(events) {
  const counts = events.map(() => 0);
  const sizes = events.map((event) => Math.abs(event.${amount}));
  for (const places of placesByOwner(events)) {
    const distinct = [...new Set(places.map((at) => sizes[at]))].sort((a, b) => b - a);
    const ranks = new Map(distinct.map((size, rank) => [size, rank + 1]));
    const tree = new Array(distinct.length + 1).fill(0);
    for (const at of places) {
      const rank = ranks.get(sizes[at]);
      for (let node = rank${rules.tiesCount ? "" : " - 1"}; node > 0; node -= node & -node) counts[at] += tree[node];
      for (let node = rank; node < tree.length; node += node & -node) tree[node]++;
    }
  }
  return counts;
}

export function payers(records) {
  const byName = new Map(records.toReversed().map((record) => [record.${owner}, record]));
  const known = new Map();
  return records.map((record) => {
    const path = [];
    let current = record;
    while (!known.has(current)) {
      const above = current.paysItself ? undefined : byName.get(current.${parent});
      known.set(current, above ? null : current.${owner});
      if (!above) break;
      path.push(current);
      current = above;
    }
    const payer = known.get(current);
    for (const below of path) known.set(below, payer);
    return payer;
  });
}
`;
