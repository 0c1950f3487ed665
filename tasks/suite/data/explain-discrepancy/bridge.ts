import type { AnswerRow } from "../../../kit/answer-table.ts";
import { sum } from "../../../kit/numbers.ts";
import type { Order } from "./shop.ts";

export const STEPS = {
  double_counting: { topic: "double-counting", means: "count each order once" },
  internal: { topic: "exclusions", means: "treat internal customers as Finance does" },
  cancelled: { topic: "exclusions", means: "treat cancelled orders as Finance does" },
  tax: { topic: "components", means: "treat tax as Finance does" },
  delivery: { topic: "components", means: "treat delivery charges as Finance does" },
  discounts: { topic: "components", means: "treat discounts as Finance does" },
  timing: { topic: "timing", means: "put orders in the month in which Finance does" },
  refunds: { topic: "refunds", means: "treat refunds as Finance does" },
};
export type Step = keyof typeof STEPS;

export interface Dashboards {
  month: string;
  steps: Step[];
  /** The one part of an order's value on which Sales already agrees with Finance. */
  agreed: Step;
}

/** What an order adds to the month once these steps are taken. */
function contribution(order: Order, { month, agreed }: Dashboards, taken: readonly Step[]): number {
  const has = (step: Step) => step === agreed || taken.includes(step);
  if ((has("internal") && order.isInternal) || (has("cancelled") && order.isCancelled)) return 0;
  const value =
    order.goods +
    (has("tax") ? 0 : order.tax) +
    (has("delivery") ? order.delivery : 0) -
    (has("discounts") ? order.discount : 0);
  const copies = has("double_counting") ? 1 : Math.max(1, order.parcels);
  const isInMonth = (has("timing") ? order.completed : order.placed)?.startsWith(month);
  const refunded = has("refunds") && order.refund?.paid.startsWith(month) ? order.refund.cents : 0;
  return (isInMonth ? value * copies : 0) - refunded;
}

export const totalAfter = (orders: readonly Order[], dashboards: Dashboards, taken: readonly Step[]): number =>
  sum(orders.map((order) => contribution(order, dashboards, taken))) / 100;

export function bridgeOf(orders: readonly Order[], dashboards: Dashboards): AnswerRow[] {
  const effect = (step: Step, before: readonly Step[]) => {
    const changes = orders.map(
      (order) => contribution(order, dashboards, [...before, step]) - contribution(order, dashboards, before),
    );
    return { amount: sum(changes) / 100, orders: changes.filter((change) => change !== 0).length };
  };
  const { steps } = dashboards;
  return [
    { topic: "double-counting", cells: { step: "sales_total", amount: totalAfter(orders, dashboards, []) } },
    ...steps.map((step, at) => ({
      topic: STEPS[step].topic,
      cells: { step, ...effect(step, steps.slice(0, at)) },
      naive: effect(step, []),
    })),
    { topic: "refunds", cells: { step: "finance_total", amount: totalAfter(orders, dashboards, steps) } },
  ];
}
