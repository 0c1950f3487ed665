import { toCsv } from "../../../kit/csv.ts";

const KG_PER_UNIT = { kg: 1, lb: 0.45359237, g: 0.001 };

export interface Shipment {
  id: string;
  day: string;
  depot: string;
  sku: string;
  quantity: number;
  /** The goods on the scale, in its unit. */
  reading: number;
  unit: keyof typeof KG_PER_UNIT;
  /** Whether the scale had not been zeroed, so that what it showed takes in the pallet. */
  isUntared: boolean;
  cancelled: boolean;
}

export const kilograms = ({ reading, unit }: Shipment): number => reading * KG_PER_UNIT[unit];

export const readingFor = (kg: number, unit: Shipment["unit"]): number =>
  Math.round((100 * kg) / KG_PER_UNIT[unit]) / 100;

/** The carrier's layouts, in the order in which it went through them. In the last, `weight` takes in the pallet. */
const LAYOUTS = [
  { id: "shipment_id", day: "ship_date", depot: "depot", sku: "sku", quantity: "qty", net: "weight", status: "status" },
  { id: "consignment", depot: "origin", day: "ship_date", sku: "sku", net: "wt", quantity: "qty", status: "status" },
  {
    id: "consignment",
    depot: "origin",
    day: "despatched",
    sku: "sku",
    gross: "weight",
    net: "goods_wt",
    quantity: "qty",
    status: "state",
  },
];

export const PALLET_KG = 22;

export const shown = (shipment: Shipment): number =>
  shipment.isUntared ? readingFor(kilograms(shipment) + PALLET_KG, shipment.unit) : shipment.reading;

/** `sent` is fewer than the shipments where the transfer lost some on the way. */
export function feedFile(shipments: readonly Shipment[], layout: number, sent = shipments.length): string {
  const titles = Object.entries(LAYOUTS[layout] ?? {});
  const rows = shipments.slice(0, sent).map((shipment) => {
    const fields: Record<string, string | number | boolean> = {
      ...shipment,
      net: shown(shipment),
      gross: readingFor(kilograms(shipment) + PALLET_KG, shipment.unit),
      status: (shipment.cancelled ? ["cancelled", "CANCELLED", "CXL"] : ["shipped", "SHIPPED", "SHP"])[layout] ?? "",
    };
    return Object.fromEntries(titles.map(([field, title]) => [title, fields[field] ?? ""]));
  });
  const table = toCsv(
    titles.map(([, title]) => title),
    rows,
    { delimiter: layout === 2 ? ";" : "," },
  );
  return `${table}#rows=${shipments.length}\n`;
}
