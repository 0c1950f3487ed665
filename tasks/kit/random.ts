import { sha256 } from "@hb/schemas/bytes";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";

/** A task's only source of chance. The same seed gives the same draws in every runtime. */
export class Random {
  readonly #generator: RandomGenerator;

  constructor(seed: string) {
    const digest = sha256(seed);
    const state = [0, 8, 16, 24].map((at) => Number.parseInt(digest.slice(at, at + 8), 16) | 0);
    this.#generator = xoroshiro128plusFromState(state);
  }

  /** A whole number from `min` to `max`, both included. */
  int(min: number, max: number): number {
    if (max < min) throw new RangeError(`No number lies from ${min} to ${max}`);
    return uniformInt(this.#generator, min, max);
  }

  chance(probability: number): boolean {
    return this.int(0, 999_999) < probability * 1_000_000;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.int(0, items.length - 1)] as Item;
  }

  /** `count` items from different places, in a random order. */
  sample<Item>(items: readonly Item[], count: number): Item[] {
    const pool = [...items];
    for (let at = 0; at < count; at++) {
      const other = this.int(at, pool.length - 1);
      [pool[at], pool[other]] = [pool[other] as Item, pool[at] as Item];
    }
    return pool.slice(0, count);
  }

  shuffle<Item>(items: readonly Item[]): Item[] {
    return this.sample(items, items.length);
  }

  /** `length` characters of `alphabet`, for ids and made-up tokens. */
  token(length: number, alphabet = "0123456789abcdef"): string {
    return Array.from({ length }, () => alphabet.charAt(this.int(0, alphabet.length - 1))).join("");
  }
}
