import type { Random } from "../../../kit/random.ts";

/** Each service that checkout calls, and the one behind it. */
export const CHAINS = [
  { front: "pricing", back: "rates", query: "rate_by_sku" },
  { front: "inventory", back: "stockdb", query: "reserve_units" },
  { front: "shipping", back: "geocoder", query: "resolve_address" },
] as const;
export type Chain = (typeof CHAINS)[number];

export const TIMEOUT_MS = 2000;

export interface Citation {
  file: string;
  line: number;
}

interface Line {
  at: number;
  text: string;
  mark: string | undefined;
}

/** Takes lines in true time, and prints them by each host's own clock. */
export class Logs {
  readonly #lines = new Map<string, Line[]>();
  readonly #skews: Record<string, number>;

  constructor(skews: Record<string, number>) {
    this.#skews = skews;
  }

  add(service: string, at: number, text: string, mark?: string): void {
    const lines = this.#lines.get(service) ?? [];
    lines.push({ at, text, mark });
    this.#lines.set(service, lines);
  }

  /** The files, of which two were rotated, and where each marked line ended up. */
  render(rotatedAt: number): { files: Record<string, string>; marks: Map<string, Citation> } {
    const texts = new Map<string, string[]>();
    const marks = new Map<string, Citation>();
    for (const [service, lines] of this.#lines) {
      for (const { at, text, mark } of lines.toSorted((a, b) => a.at - b.at)) {
        const isRotated = ["checkout", "gateway"].includes(service) && at < rotatedAt;
        const file = `logs/${service}.log${isRotated ? ".1" : ""}`;
        const written = texts.get(file) ?? [];
        written.push(`${new Date(at + (this.#skews[service] ?? 0)).toISOString()} ${text}\n`);
        texts.set(file, written);
        if (mark) marks.set(mark, { file, line: written.length });
      }
    }
    return { files: Object.fromEntries([...texts].map(([file, lines]) => [file, lines.join("")])), marks };
  }
}

/** How one attempt to place an order went. In `late`, the fault struck and the order still stands. */
export type Ending = "ok" | "declined" | "rejected" | "timeout" | "late";

export interface Attempt {
  at: number;
  order: string;
  ending: Ending;
  chain: Chain;
  /** The failed order that the customer was placing again. */
  replaces?: string;
  mark?: string;
}

export function logAttempt(logs: Logs, random: Random, { at, order, ending, chain, replaces, mark }: Attempt): void {
  const [rid, span] = [random.token(10), random.token(8)];
  const isSlow = ["timeout", "late"].includes(ending);
  const took = isSlow ? random.int(2300, 4100) : random.chance(0.03) ? random.int(700, 1700) : random.int(8, 90);
  const end = at + Math.min(took, TIMEOUT_MS) + 20;
  logs.add(
    "checkout",
    at + 3,
    `INFO begin rid=${rid} order=${order}${replaces ? ` cart_restored_from=${replaces}` : ""}`,
  );
  logs.add("checkout", at + 5, `INFO call rid=${rid} svc=${chain.front} span=${span}`);
  logs.add(chain.back, at + took + 9, `INFO query ${chain.query} parent=${span} took=${took}ms`, mark);

  if (isSlow) logs.add(chain.front, end - 8, `WARN span=${span} status=503 gave up waiting`);
  else if (ending === "rejected")
    logs.add(chain.front, end - 8, `ERROR span=${span} status=503 unsupported basket layout`);
  else logs.add(chain.front, end - 8, `INFO span=${span} status=200`);

  const status = { ok: 201, declined: 402, rejected: 502, timeout: 502, late: 504 }[ending];
  logs.add("gateway", end + 5, `POST /checkout ${status} rid=${rid} ms=${end + 5 - at}`);
  if (ending === "ok") logs.add("checkout", end, `INFO order confirmed rid=${rid}`);
  else if (ending === "declined") logs.add("checkout", end, `WARN order failed rid=${rid} card declined`);
  else if (ending === "late") logs.add("checkout", end + 2600, `INFO order confirmed rid=${rid} from cached answer`);
  else logs.add("checkout", end, `ERROR order failed rid=${rid} dependency error`);
}
