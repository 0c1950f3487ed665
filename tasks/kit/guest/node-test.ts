/** The source of the engine's stand-in for `node:test`. Tests register as their file loads, and `runAll` runs them. */
export const NODE_TEST = `
const newSuite = (name, parent) => ({ name, parent, children: [], before: [], after: [], beforeEach: [], afterEach: [] });
const root = newSuite("", null);
let current = root;
let stopsAtFailure = false;

function parse(args) {
  const body = args.find((arg) => typeof arg === "function") ?? (() => {});
  const options = args.find((arg) => typeof arg === "object") ?? {};
  return { name: typeof args[0] === "string" ? args[0] : body.name, body, skipped: Boolean(options.skip || options.todo) };
}

const withVariants = (register) => Object.assign(register, { only: register, skip() {}, todo() {} });

export const test = withVariants((...args) => {
  const entry = parse(args);
  if (!entry.skipped) current.children.push(entry);
  return Promise.resolve();
});

export const describe = withVariants((...args) => {
  const { name, body, skipped } = parse(args);
  if (skipped) return;
  const suite = newSuite(name, current);
  current.children.push(suite);
  current = suite;
  body();
  current = suite.parent;
});

export const [before, after, beforeEach, afterEach] = ["before", "after", "beforeEach", "afterEach"].map(
  (kind) => (hook) => void current[kind].push(hook),
);
export { test as it, describe as suite };
export default Object.assign(test, { test, it: test, describe, suite: describe, before, after, beforeEach, afterEach });

async function runBody({ name, body }) {
  const cleanups = [];
  const subtests = [];
  const context = {
    name,
    diagnostic() {},
    skip() {},
    after: (hook) => void cleanups.push(hook),
    test(...args) {
      const entry = parse(args);
      subtests.push(Promise.allSettled(subtests.slice(-1)).then(() => entry.skipped || runBody(entry)));
      return subtests.at(-1).catch(() => {});
    },
  };
  try {
    if (body.length < 2) await body(context);
    else await new Promise((resolve, reject) => body(context, (error) => (error ? reject(error) : resolve())));
    await Promise.all(subtests);
  } finally {
    for (const hook of cleanups) await hook();
  }
}

async function runSuite(suites, results) {
  const suite = suites.at(-1);
  for (const hook of suite.before) await hook();
  for (const child of suite.children) {
    if (stopsAtFailure && results.at(-1)?.error != null) break;
    if (child.children) {
      await runSuite([...suites, child], results);
      continue;
    }
    let error = null;
    try {
      for (const hook of suites.flatMap((each) => each.beforeEach)) await hook();
      await runBody(child);
    } catch (thrown) {
      error = String(thrown).slice(0, 200);
    }
    for (const hook of suites.toReversed().flatMap((each) => each.afterEach)) await hook();
    results.push({ name: child.name, error });
  }
  for (const hook of suite.after) await hook();
  return results;
}

export function runAll(options) {
  stopsAtFailure = options.stopsAtFailure;
  return runSuite([root], []);
}
`;
