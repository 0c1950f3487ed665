/**
 * The script that runs in the engine before any of the agent's code. It adds the globals that agents reach for, and
 * evaluates to the controls that only the host holds. It is text, not a function, so that no bundler can change it.
 */
export const RUNTIME = `(() => {
  const { parse, stringify } = JSON;
  const toText = String;
  let outcome;

  function fail(error) {
    let text = "an error that cannot be printed";
    try {
      const place = /[\\w./-]{1,200}\\.[mc]?[jt]s:\\d+/.exec(toText(error?.stack).slice(0, 500));
      text = toText(error).slice(0, 200) + (place ? " (" + place[0] + ")" : "");
    } catch {}
    outcome ??= "threw " + text;
  }
  function guarded(work) {
    try {
      work();
    } catch (error) {
      fail(error);
    }
  }

  globalThis.console = new Proxy({}, { get: () => () => {} });

  // Time is virtual: when nothing else can run, the clock jumps to the next timer.
  const timers = new Map();
  let now = 0;
  let lastId = 0;
  function schedule(callback, delay, args, repeats) {
    const id = ++lastId;
    timers.set(id, { id, due: now + delay, run: () => callback(...args), every: repeats ? delay : null });
    return { ref() { return this; }, unref() { return this; }, valueOf: () => id };
  }
  const asDelay = (ms) => (ms >= 1 && ms < 2 ** 31 ? Math.trunc(ms) : 1);
  globalThis.setTimeout = (callback, ms, ...args) => schedule(callback, asDelay(ms), args, false);
  globalThis.setInterval = (callback, ms, ...args) => schedule(callback, asDelay(ms), args, true);
  globalThis.setImmediate = (callback, ...args) => schedule(callback, 0, args, false);
  globalThis.clearTimeout = globalThis.clearInterval = globalThis.clearImmediate = (timer) => void timers.delete(Number(timer));
  const enqueue = queueMicrotask;
  globalThis.queueMicrotask = (callback) => enqueue(() => guarded(callback));

  function clone(value, copies) {
    if (typeof value === "function" || typeof value === "symbol") {
      throw Object.assign(new Error("A " + typeof value + " could not be cloned"), { name: "DataCloneError" });
    }
    if (typeof value !== "object" || value === null) return value;
    if (copies.has(value)) return copies.get(value);
    if (value instanceof Date || value instanceof RegExp || ArrayBuffer.isView(value)) return new value.constructor(value);
    if (value instanceof Error) return new Error(value.message);
    const copy = value instanceof Map ? new Map() : value instanceof Set ? new Set() : Array.isArray(value) ? [] : {};
    copies.set(value, copy);
    if (value instanceof Map) for (const [key, item] of value) copy.set(clone(key, copies), clone(item, copies));
    else if (value instanceof Set) for (const item of value) copy.add(clone(item, copies));
    else {
      for (const key of Object.keys(value)) {
        Object.defineProperty(copy, key, { value: clone(value[key], copies), writable: true, enumerable: true, configurable: true });
      }
    }
    return copy;
  }
  globalThis.structuredClone = (value) => clone(value, new Map());

  let next;
  return {
    async start(driver, inputText, ask) {
      try {
        const input = parse(inputText);
        const result = await (await import(driver)).default(input, ask);
        outcome ??= "gave " + (stringify(result) ?? "null");
      } catch (error) {
        fail(error);
      }
    },
    // The outcome; or else the time of the next timer; or else undefined, because nothing more can happen.
    poll() {
      next = undefined;
      guarded(() => timers.forEach((timer) => {
        if (!next || timer.due < next.due) next = timer;
      }));
      return outcome ?? next?.due;
    },
    fire() {
      guarded(() => {
        now = next.due;
        timers.delete(next.id);
        if (next.every !== null) timers.set(next.id, { ...next, due: now + next.every });
        next.run();
      });
    },
  };
})()`;
