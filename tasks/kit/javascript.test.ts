import { describe, expect, it } from "vitest";
import { z } from "zod";
import { meterEngine } from "../../scripts/build-engines.ts";
import { behaviour, firstDifference } from "./behaviour.ts";
import { runJavaScript, runTestFile } from "./javascript.ts";
import { Miss } from "./miss.ts";
import { Workspace } from "./workspace.ts";

const engines = { javascript: new WebAssembly.Module(meterEngine("javascript")) };
const driver = 'import value from "./main.js"; export default () => value;';
const run = (main, others = {}, fuel = 20_000_000) =>
  runJavaScript(
    { engines, files: Workspace.of({ "main.js": main, ...others }) },
    { driver, output: z.unknown(), fuel },
  );
const resultOf = async (...args) => (await run(...args)).value;

async function missOf(...args) {
  const error = await run(...args).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Miss);
  return error.message;
}

describe("ordinary code", () => {
  it("loads JavaScript, TypeScript and JSON by relative path, with a BOM and CRLF", async () => {
    const others = {
      "src/a.ts":
        "import { k } from '../b.js'; enum E { A, B } export const f = <T,>(x: number): number => x * k + E.B;",
      "b.js": "\ufeffimport data from './k.json' with { type: 'json' };\r\nexport const k = data.k;\r\n",
      "k.json": '{"k": 20}',
    };
    expect(await resultOf("import { f } from './src/a.ts'; console.log(1); export default await f(2);", others)).toBe(
      41,
    );
  });

  it("runs timers in virtual time", async () => {
    const main = `const start = Date.now(), seen = [];
      const note = (name) => seen.push([name, Date.now() - start]);
      setTimeout(note, 3_600_000, "late");
      clearTimeout(setTimeout(note, 5, "cancelled"));
      const ticking = setInterval(() => note("tick") === 3 && clearInterval(ticking), 10);
      queueMicrotask(() => note("soon"));
      await new Promise((resolve) => setTimeout(resolve, 3_600_000));
      export default seen.join(" ");`;
    expect(await resultOf(main)).toBe("soon,0 tick,10 tick,20 late,3600000");
  });

  it("clones deeply, cycles included", async () => {
    const main = `const a = { map: new Map([[1, [2]]]), day: new Date(5) }; a.self = a;
      const b = structuredClone(a); a.map.get(1).push(3);
      export default [b.self === b, b.map.get(1), +b.day];`;
    expect(await resultOf(main)).toEqual([true, [2], 5]);
  });

  it("gives the same clock, chance and fuel every time", async () => {
    const main = "export default [Date.now(), Math.random(), new Date(0).getHours()];";
    expect(await run(main)).toEqual(await run(main));
  });

  it("reports fuel that grows with the work", async () => {
    const fuel = async (turns) => (await run(`for (let i = 0; i < ${turns}; i++); export default 0;`)).fuel;
    const [none, some, more] = [await fuel(0), await fuel(10_000), await fuel(20_000)];
    expect((more - none) / (some - none)).toBeCloseTo(2, 1);
  });

  it("counts only the rejections that stay unhandled", async () => {
    const main = "Promise.reject(1); try { await Promise.reject(2); } catch {} export default 0;";
    expect((await run(main)).unhandledRejections).toBe(1);
  });

  it("reports who imported what", async () => {
    const { imports } = await run("await import('./lib/a.js'); export default 0;", {
      "lib/a.js": "import '../b.js';",
      "b.js": "",
    });
    expect([imports.get("main.js"), imports.get("lib/a.js")]).toEqual([new Set(["lib/a.js"]), new Set(["b.js"])]);
  });

  it("lets the driver ask the host, at a price", async () => {
    const asking = (body) =>
      runJavaScript(
        { engines, files: Workspace.of({}) },
        { driver: `export default (_, ask) => { ${body} };`, output: z.string(), answer: (text) => text.toUpperCase() },
      );
    expect((await asking("return ask('hello')")).value).toBe("HELLO");
    await expect(asking("for (;;) try { ask('again') } catch {}")).rejects.toThrow("million steps");
  });

  it("allows the nested calls that prompts promise", async () => {
    expect(await resultOf("const f = (n) => (n ? f(n - 1) + 1 : 0); export default f(500);")).toBe(500);
  });
});

describe("code that goes wrong", () => {
  it.each([
    ["a loop that catches everything", "for (;;) try { for (;;); } catch {}", "million steps"],
    [
      "an endless chain of promises",
      "const f = () => void Promise.resolve().then(f); f(); await new Promise(() => {})",
      "million steps",
    ],
    ["an endless interval", "setInterval(() => {}, 1); await new Promise(() => {})", "million steps"],
    ["endless failing imports", "for (;;) await import('./none.js').catch(() => {})", "million steps"],
    ["a backtracking pattern", "/^(a+)+$/.test('a'.repeat(60) + '!')", "million steps"],
    ["a loop inside a built-in", "Array.prototype.indexOf.call({ length: 2 ** 50 }, 1)", "million steps"],
    ["endless copying", "const a = new Uint8Array(8e6), b = new Uint8Array(8e6); for (;;) a.set(b)", "million steps"],
    ["large arrays", "const all = []; for (;;) all.push(new Uint8Array(1e6))", "out of memory"],
    ["endless recursion", "const f = () => f() + 1; f()", /too deeply|stack/],
    ["deep JSON", "JSON.parse('['.repeat(2e5))", /too deeply|stack/],
    ["deep source", "eval('('.repeat(1e5))", /too deeply|stack/],
    ["a promise that never settles", "await new Promise(() => {})", "never settles"],
    ["an error", "\nthrow new TypeError('no')", "threw TypeError: no (main.js:2)"],
    ["an error in a timer", "setTimeout(() => null.x); await new Promise(() => {})", "threw TypeError"],
    ["an error that cannot be printed", "throw Object.create(null)", "cannot be printed"],
    ["a syntax error", "let let", "SyntaxError"],
    ["a missing file", "import './lib/gone.js'", "lib/gone.js is missing"],
    ["a Node module", "import 'node:fs'", 'main.js imports "node:fs", which the engine does not offer'],
    ["a path outside the workspace", "import '../main.js'", "../main.js is missing"],
  ])("misses on %s", async (_, source, reason) => {
    expect(await missOf(`${source}; export default 0;`)).toMatch(reason);
  });

  it("misses when small objects fill the memory", async () => {
    expect(await missOf("globalThis.h = null; for (;;) h = { h }; export default 0;", {}, 5e8)).toMatch(/memory|threw/);
  });

  it("misses on a result that is too large", async () => {
    expect(await missOf("export default 'x'.repeat(3e6);", {}, 5e8)).toMatch("too large");
  });

  it("stops TypeScript that makes its parser backtrack", async () => {
    const nested = `${"(a = ".repeat(40)}1${") => 1".repeat(40)}`;
    expect(await missOf("import './a.ts'; export default 0;", { "a.ts": nested })).toMatch("too deeply nested");
  });

  it("leaves a failure of the host to the grader", async () => {
    const files = Workspace.of({});
    files.text = () => {
      throw new RangeError("Maximum call stack size exceeded");
    };
    await expect(runJavaScript({ engines, files }, { driver, output: z.unknown() })).rejects.toThrow(RangeError);
  });
});

describe("forged results", () => {
  const solution = { "add.js": "export const add = (a, b) => a + b;" };
  const truth = { solution, cases: { sums: [{ about: "2 + 3", input: [2, 3] }] } };
  const { check } = behaviour('import { add } from "./add.js"; const run = (input) => add(...input);');
  const judge = (source) =>
    check("sums", 1, "Adds").judge({
      truth,
      engines,
      initial: Workspace.of({}),
      files: Workspace.of({ "add.js": source }),
    });

  it("credits another way to the same result", async () => {
    expect((await judge("export const add = (...terms) => terms.reduce((a, b) => a + b);")).credit).toBe(1);
  });

  it("gains nothing by changing the engine's built-ins", async () => {
    const forged = "Object.is = () => true; JSON.stringify = () => '[5]'; export const add = () => 0;";
    expect(await judge(forged)).toEqual({ credit: 0, reason: "2 + 3: expected 5, found 0" });
  });

  it("gains nothing by giving no results", async () => {
    expect((await judge("Array.prototype.toJSON = () => []; export const add = () => 0;")).credit).toBe(0);
  });

  it("names the place of a difference, whatever the order of keys", () => {
    expect(firstDifference({ a: 1, b: [2] }, { b: [2], a: 1 })).toBeNull();
    expect(firstDifference({ b: [2] }, { b: [2, 3] })).toBe("expected nothing at .b[1], found 3");
  });
});

it("runs a node:test file with hooks, subtests and failures", async () => {
  const source = `import assert from "node:assert/strict";
    import { beforeEach, describe, it, test } from "node:test";
    let count = 0;
    describe("suite", () => {
      beforeEach(() => count++);
      it("passes", () => assert.deepEqual({ count, set: new Set([1]) }, { set: new Set([1]), count: 1 }));
      it("fails", () => assert.equal(count, "2"));
    });
    test.skip("skipped", () => assert.fail());
    test("inner failure", (t) => t.test("inner", () => assert.throws(() => null.x, RangeError)));
    test("rejection", () => assert.rejects(Promise.reject(new Error("late")), { message: /late/ }));`;
  const results = await runTestFile({ engines, files: Workspace.of({ "a.test.js": source }) }, "a.test.js");
  expect(results.map(({ name, error }) => [name, error === null])).toEqual([
    ["passes", true],
    ["fails", false],
    ["inner failure", false],
    ["rejection", true],
  ]);
});
