import { describe, expect, it } from "vitest";
import { fingerprintOf, meterEngine } from "../../scripts/build-engines.ts";
import { concat, sized } from "./binary.ts";
import { FINGERPRINTS } from "./fingerprints.ts";
import { Gauge } from "./gauge.ts";
import { meter } from "./meter.ts";

/** A module with a page of memory, a global, and one function `f(n)` that has this body. */
function moduleWith(body) {
  const sections = [
    [1, [1, 0x60, 1, 0x7f, 0]],
    [3, [1, 0]],
    [5, [1, 0, 1]],
    [6, [1, 0x7f, 0, 0x41, 0, 0x0b]],
    [7, [2, 1, 0x66, 0, 0, 1, 0x6d, 2, 0]],
    [10, [1, ...sized([0, ...body, 0x0b])]],
  ];
  return concat([[0, 0x61, 0x73, 0x6d, 1, 0, 0, 0], ...sections.flatMap(([id, bytes]) => [[id], sized(bytes)])]);
}

function start(body, limits) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(meter(moduleWith(body), 2 * 65_536)));
  return { ...exports, gauge: new Gauge(exports, { fuel: 1_000, depth: 1_000, ...limits }) };
}

const COUNT_DOWN = [0x03, 0x40, 0x20, 0, 0x41, 1, 0x6b, 0x22, 0, 0x0d, 0, 0x0b];
const RECURSE = [0x20, 0, 0x04, 0x40, 0x20, 0, 0x41, 1, 0x6b, 0x10, 0, 0x0b];
const FILL = [0x41, 0, 0x41, 0, 0x20, 0, 0xfc, 11, 0];

describe("the meter", () => {
  it("charges for a call and for each turn of a loop, and traps one unit past the limit", () => {
    const within = start(COUNT_DOWN);
    within.f(999);
    expect([within.gauge.fuelUsed, within.gauge.exceeded]).toEqual([1_000, null]);
    const past = start(COUNT_DOWN);
    expect(() => past.f(1_000)).toThrow(WebAssembly.RuntimeError);
    expect(past.gauge.exceeded).toBe("fuel");
  });

  it("charges for the bytes of a bulk instruction", () => {
    const { f, gauge } = start(FILL);
    f(3_200);
    expect(gauge.fuelUsed).toBe(101);
  });

  it("limits depth, and gives it back on return", () => {
    const { f, gauge } = start(RECURSE, { depth: 49 * 10 });
    f(10);
    f(10);
    expect(() => f(11)).toThrow(WebAssembly.RuntimeError);
    expect(gauge.exceeded).toBe("depth");
  });

  it("caps memory", () => {
    const { m } = start([]);
    m.grow(1);
    expect(() => m.grow(1)).toThrow(RangeError);
  });

  it("refuses an instruction that it does not know", () => {
    expect(() => start([0xfe, 1, 2, 0])).toThrow("does not know opcode 0xfe");
  });

  it.each(Object.entries(FINGERPRINTS))("builds %s to its committed fingerprint", (name, fingerprint) => {
    expect(fingerprintOf(meterEngine(name))).toBe(fingerprint);
  });
});
