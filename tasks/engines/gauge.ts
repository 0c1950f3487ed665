/** The globals that the meter adds to a module, in their order. */
export const GAUGE_EXPORTS = ["__fuel", "__depth", "__depthMax"] as const;

type GaugeExports = { __fuel: { value: bigint }; __depth: { value: number }; __depthMax: { value: number } };

/** Sets and reads the limits of one metered instance. Passing a limit is a trap, after which the instance is dead. */
export class Gauge {
  readonly #globals: GaugeExports;
  readonly #fuel: number;

  constructor(exports: object, limits: { fuel: number; depth: number }) {
    this.#globals = exports as GaugeExports;
    this.#fuel = limits.fuel;
    this.#globals.__fuel.value = BigInt(limits.fuel);
    this.#globals.__depthMax.value = limits.depth;
  }

  get fuelUsed(): number {
    return this.#fuel - Number(this.#globals.__fuel.value);
  }

  /** Charges for work that the host does on the guest's behalf. */
  spend(fuel: number): void {
    this.#globals.__fuel.value -= BigInt(fuel);
  }

  /** The limit that stopped the instance, if one did. */
  get exceeded(): "fuel" | "depth" | null {
    if (this.#globals.__fuel.value < 0n) return "fuel";
    return this.#globals.__depth.value > this.#globals.__depthMax.value ? "depth" : null;
  }
}
