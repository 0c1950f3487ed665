import { isoSeconds } from "../../../kit/dates.ts";
import { idSource, nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Stratum } from "./analysis.ts";

export const PLATFORMS = ["web", "app"];
const BASE_RATES = [0.14, 0.44];
const ARMS = ["control", "treatment"] as const;
const [HOUR_MS, DAY_MS] = [3_600_000, 86_400_000];

/** Pairs are for the two platforms. */
export interface Plot {
  planned: number[];
  /** The percentages that really got the treatment, where they differ from the plan. */
  served?: number[];
  /** In points. */
  effects: number[];
  /** The plan's table is out of date, and the log has the intended split. */
  isReplanned?: boolean;
}

export const PLOTS: Plot[] = [
  { planned: [50, 50], effects: [9, 10] },
  { planned: [50, 50], effects: [1, 0] },
  { planned: [50, 50], effects: [-7, -9] },
  { planned: [50, 50], served: [50, 60], effects: [9, 9] },
  { planned: [50, 50], served: [41, 59], effects: [10, 9] },
  { planned: [25, 75], effects: [-7, -9] },
  { planned: [75, 25], effects: [10, 10] },
  { planned: [25, 75], effects: [0, 1] },
  { planned: [50, 50], effects: [-8, 26] },
  { planned: [50, 30], effects: [10, 11], isReplanned: true },
];

/** The raw tables, as the experiments fill them. */
export class Traffic {
  readonly orders: { order: string; user: string; placed_at: string; status: string; status_at: string }[] = [];
  readonly excluded: string[] = [];
  readonly #random: Random;
  readonly #windowMs: number;
  readonly #nextUser: () => string;
  readonly #nextOrder: () => string;

  constructor(random: Random, windowDays: number) {
    this.#random = random;
    this.#windowMs = windowDays * DAY_MS;
    this.#nextUser = idSource(random, "u", 7);
    this.#nextOrder = idSource(random, "o", 7);
  }

  /** Runs one experiment for twelve days. Exposures on `badDay` are ones that the log says to leave out. */
  run(plot: Plot, start: number, badDay: number | null) {
    const random = this.#random;
    const exposures: { at: number; user: string; platform: string; arm: string }[] = [];
    const days = Array.from({ length: 12 }, (_, day) => day).filter((day) => day !== badDay);
    const expose = (platform: string, arm: string, day = random.pick(days)) => {
      const exposure = {
        at: start + day * DAY_MS + random.int(0, 86_399) * 1000,
        user: this.#nextUser(),
        platform,
        arm,
      };
      exposures.push(exposure);
      return exposure;
    };
    const strata = PLATFORMS.map((platform, at): Stratum => {
      const size = random.int(620, 720);
      const treated = Math.round((size * nth(plot.served ?? plot.planned, at)) / 100) + random.int(-6, 6);
      const armOf = (users: number, points: number) => ({
        users,
        converted: Math.round(users * (nth(BASE_RATES, at) + points / 100)) + random.int(-1, 1),
      });
      const stratum = {
        platform,
        planned: nth(plot.planned, at),
        control: armOf(size - treated, 0),
        treatment: armOf(treated, nth(plot.effects, at)),
      };
      for (const arm of ARMS) {
        for (let user = 0; user < stratum[arm].users; user++) {
          const first = expose(platform, arm);
          if (user % 25 === 0) exposures.push({ ...first, at: first.at + 2 * DAY_MS });
          this.#shop(first, user < stratum[arm].converted);
        }
      }
      for (let extra = 0; extra < 30; extra++) {
        const spoiled = expose(platform, "treatment", badDay !== null && extra >= 10 ? badDay : undefined);
        this.#shop(spoiled, true);
        if (extra < 5)
          exposures.push({ ...spoiled, at: spoiled.at + HOUR_MS, arm: "control", user: spoiled.user.toUpperCase() });
        else if (badDay === null || extra < 10)
          this.excluded.push(extra % 4 === 0 ? spoiled.user.toUpperCase() : spoiled.user);
      }
      return stratum;
    });
    return {
      strata,
      exposures: exposures.sort((a, b) => a.at - b.at).map(({ at, ...rest }) => ({ time: isoSeconds(at), ...rest })),
    };
  }

  /** Gives a user orders that convert, or now and then ones that only nearly do. */
  #shop({ user, at }: { user: string; at: number }, converts: boolean): void {
    const random = this.#random;
    const order = (delay: number, ...statuses: string[]) => {
      const placed = { order: this.#nextOrder(), user, placed_at: isoSeconds(at + delay) };
      for (const [step, status] of statuses.entries())
        this.orders.push({ ...placed, status, status_at: isoSeconds(at + delay + step * DAY_MS) });
    };
    const within = random.chance(0.03) ? this.#windowMs : random.int(1, this.#windowMs / 1000) * 1000;
    if (converts) order(within, ...(random.chance(0.1) ? ["pending", "paid"] : ["paid"]));
    const nearMiss = random.int(0, 59);
    if (nearMiss === 0) order(-HOUR_MS, "paid");
    else if (nearMiss === 1) order(this.#windowMs + HOUR_MS, "paid");
    else if (nearMiss === 2) order(within, "paid", "refunded");
  }
}
