import { sum } from "../../../kit/numbers.ts";

export interface Method {
  /** Newest week first. */
  weights: number[];
  safetyWeeks: number;
  budgetCents: number;
}

/** A product as the planner should see it, once every document is taken in. */
export interface Position {
  sku: string;
  /** Ordinary weeks' sales, newest first. */
  sales: number[];
  available: number;
  leadDays: number;
  pack: number;
  minimumPacks: number;
  packCents: number;
}

/** Demand is kept as a multiple of the weights' sum, so that rounding up is exact. */
const weightedSales = ({ sales }: Position, { weights }: Method) =>
  sum(weights.map((weight, at) => weight * (sales[at] ?? 0)));

export function packsNeeded(position: Position, method: Method): number {
  const weeks = Math.ceil(position.leadDays / 7) + 1 + method.safetyWeeks;
  const target = Math.ceil((weightedSales(position, method) * weeks) / sum(method.weights));
  const short = target - position.available;
  return short <= 0 ? 0 : Math.max(position.minimumPacks, Math.ceil(short / position.pack));
}

/** Packs ordered, by SKU. */
export function allocate(positions: readonly Position[], method: Method): Map<string, number> {
  const byCover = (a: Position, b: Position) =>
    a.available * weightedSales(b, method) - b.available * weightedSales(a, method) || (a.sku < b.sku ? -1 : 1);
  const ordered = new Map<string, number>();
  let left = method.budgetCents;
  for (const position of positions.toSorted(byCover)) {
    const affordable = Math.min(packsNeeded(position, method), Math.floor(left / position.packCents));
    const packs = affordable >= position.minimumPacks ? affordable : 0;
    ordered.set(position.sku, packs);
    left -= packs * position.packCents;
  }
  return ordered;
}

export const describeMethod = ({ weights, safetyWeeks }: Method, today: string): string => `# The weekly order

Today is ${today}. What suppliers and colleagues have written (inbox.txt) overrides the tables, and later word overrides earlier.
Questions there are settled by the buyer, and whatever follows from her answer counts for this order. The tables show none of it.

## Need

1. **Forecast** a week's demand as the weighted mean of the product's latest ${weights.length} ordinary weeks, with weights ${weights.join(", ")} from the
   newest back. Do not round it. A week is not ordinary if a promotion ran on any of its days, or if the product was
   out of stock on any of them. The sales report leaves out weeks in which nothing sold; those are ordinary weeks of 0.
2. **Target** = forecast x (lead time, rounded up to whole weeks, + 1 week until we next order + ${safetyWeeks} for safety), rounded up
   to a whole unit.
3. **Available** = on hand - reserved + whatever is still to come on open purchase orders.
4. If available falls short of the target, the **need** is the shortfall rounded up to whole packs, and at least the
   supplier's minimum. Otherwise it is 0.

## Budget

Take the products in order of cover (available / forecast), lowest first, and by SKU where that ties. Order each one's
need while the money lasts. If the money left does not cover a need, order as many packs as it does cover, provided
that this reaches the minimum, or else none; then go on to the next product.
`;
