import type { Tariff } from "./tariff.ts";

export type Topic = "refusals" | "parcels" | "totals" | "extras" | "days" | "purity";

/** Each breaks a sentence of the guide. */
export interface Mutant {
  about: string;
  from: string;
  to: string;
}

const mutant = (about: string, from: string, to: string): Mutant => ({ about, from, to });

export const mutants = (tariff: Tariff): Record<Topic, Mutant[]> => ({
  refusals: [
    mutant("a zone such as toString is accepted", "!Object.hasOwn(ZONES, zone)", "!(zone in ZONES)"),
    mutant("the most parcels allowed are refused", "parcels.length > ", "parcels.length >= "),
    mutant(
      "a weight of 0 passes beside a heavier parcel",
      "parcels.some(({ grams }) => grams <= 0 ||",
      "parcels.every(({ grams }) => grams <= 0) || parcels.some(({ grams }) => grams < 0 ||",
    ),
    mutant(
      "parcels are not weighed when carriage is free",
      "  validate(order);",
      "  validate(order.zone === 'home' && order.parcels.length > 0 && carriage(order) === 0 ? { ...order, parcels: order.parcels.map(() => ({ grams: 1 })) } : order);",
    ),
    mutant("exactly 30,000 g is refused", "grams > 30000", "grams >= 30000"),
    mutant(
      "WEIGHT is reported before COUNT",
      'throw refusal("COUNT")',
      'throw refusal(parcels.some(({ grams }) => grams > 30000 || grams <= 0) ? "WEIGHT" : "COUNT")',
    ),
  ],
  parcels: [
    mutant(
      "the volumetric weight is rounded down",
      "Math.max(grams, volumetric)",
      "Math.max(grams, Math.floor(volumetric))",
    ),
    mutant("a side of exactly the limit is long", "Math.max(...cm) >", "Math.max(...cm) >="),
    mutant("the third side is never long", "Math.max(...cm)", "Math.max(cm[0], cm[1])"),
    mutant(
      "both surcharges are added",
      "return price + 900",
      `return price + 900 + (grams >= ${tariff.heavyGrams} ? 650 : 0)`,
    ),
    mutant("a bulky, light parcel counts as heavy", "return grams >=", "return Math.max(grams, volumetric) >="),
    mutant("a parcel of exactly the heavy weight is not heavy", "return grams >=", "return grams >"),
  ],
  totals: [
    mutant("prices are sorted as text", "prices.sort((a, b) => b - a)", "prices.sort().reverse()"),
    mutant(
      "the heaviest parcel pays in full, not the dearest",
      "prices.sort((a, b) => b - a)",
      "order.parcels.map((parcel, at) => [parcel.grams, prices[at]]).sort((a, b) => b[0] - a[0] || b[1] - a[1]).map((pair) => pair[1])",
    ),
    mutant(
      "the discount is rounded once, on the sum",
      "others.map(",
      "[others.reduce((sum, price) => sum + price, 0)].map(",
    ),
    mutant(
      "express is rounded up parcel by parcel",
      "Math.ceil(total * 1.5)",
      "[dearest, ...discounted].reduce((sum, price) => sum + Math.ceil(price * 1.5), 0)",
    ),
    mutant("express is free for members", "!order.express &&", "(!order.express || order.member) &&"),
    mutant(
      "members ship free to Europe",
      'order.zone === "home" &&',
      '(order.zone === "home" || (order.member && order.zone === "europe")) &&',
    ),
  ],
  extras: [
    mutant(
      "a coupon also pays for insurance",
      "(order.coupon ?? 0)) + premium(order)",
      "(order.coupon ?? 0) + premium(order))",
    ),
    mutant(
      "a coupon counts against the free threshold",
      "order.goods >= threshold",
      "order.goods - (order.coupon ?? 0) >= threshold",
    ),
    mutant("half a cent of insurance goes down", "Math.round(order.goods / 50)", "Math.ceil(order.goods / 50 - 0.5)"),
    mutant("the coupon lowers the insured value", "order.goods / 50", "(order.goods - (order.coupon ?? 0)) / 50"),
    mutant("goods worth nothing are insured for free", "order.insured ?", "order.insured && order.goods ?"),
  ],
  days: [
    mutant("express in Europe travels on Saturday", 'express && zone === "home" &&', "express &&"),
    mutant(
      "express at home leaves on Saturday",
      "while (isWeekend(day))",
      'while (isWeekend(day) && !(express && zone === "home" && day === 6))',
    ),
    mutant(
      "members get the express cut-off",
      "daysToArrive(order) }",
      "daysToArrive(order.member && !order.express ? { ...order, hour: order.hour - 2 } : order) }",
    ),
    mutant(
      "a late order on Sunday loses Monday",
      "  while (isWeekend(day)) day++;",
      "  if (weekday === 0 && day === 1) day++;\n  while (isWeekend(day)) day++;",
    ),
    mutant(
      "the second weekend is a working one",
      "weekday % 7 === 0 || weekday % 7 === 6",
      "[0, 6, 7].includes(weekday)",
    ),
  ],
  purity: [
    mutant(
      "the sides are sorted in place",
      "  const price = zone",
      "  cm.sort((a, b) => b - a);\n  const price = zone",
    ),
    mutant(
      "the parcels are reordered",
      "  validate(order);",
      "  validate(order);\n  order.parcels.sort((a, b) => b.grams - a.grams);",
    ),
    mutant(
      "an order that was edited gets its earlier price",
      "  return { cents,",
      "  quote.known ??= new WeakMap();\n  if (!quote.known.has(order)) quote.known.set(order, cents);\n  return { cents: quote.known.get(order),",
    ),
    mutant(
      "one result object is reused",
      "return { cents, days: daysToArrive(order) };",
      "return Object.assign((quote.result ??= {}), { cents, days: daysToArrive(order) });",
    ),
  ],
});
