/** The source of the engine's stand-in for `node:assert`. */
export const NODE_ASSERT = `
export class AssertionError extends Error {
  name = "AssertionError";
  code = "ERR_ASSERTION";
}

function show(value) {
  try {
    return (JSON.stringify(value) ?? String(value)).slice(0, 120);
  } catch {
    return "a value that cannot be printed";
  }
}

function check(holds, message, explain) {
  if (holds) return;
  throw message instanceof Error ? message : new AssertionError(message ?? explain());
}

const isObject = (value) => typeof value === "object" && value !== null;
const looselyEqual = (a, b) => a == b || Object.is(a, b);

function same(a, b, strict) {
  if (Object.is(a, b)) return true;
  if (!isObject(a) || !isObject(b)) return !strict && !isObject(a) && !isObject(b) && a == b;
  if (Object.prototype.toString.call(a) !== Object.prototype.toString.call(b)) return false;
  if (strict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
  if (a instanceof Date && !Object.is(a.getTime(), b.getTime())) return false;
  if ((a instanceof RegExp || a instanceof Error) && String(a) !== String(b)) return false;
  if (Array.isArray(a) && a.length !== b.length) return false;
  if (a instanceof Map || a instanceof Set) {
    const unmatched = [...b];
    for (const entry of a) {
      const at = unmatched.findIndex((other) => same(entry, other, strict));
      if (at < 0) return false;
      unmatched.splice(at, 1);
    }
    if (unmatched.length > 0) return false;
  }
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && same(a[key], b[key], strict));
}

const comparison = (holds, words) => (actual, expected, message) =>
  check(holds(actual, expected), message, () => "Expected " + show(actual) + " " + words + " " + show(expected));

function fits(error, expected) {
  if (expected === undefined || typeof expected === "string") return true;
  if (expected instanceof RegExp) return expected.test(String(error));
  if (typeof expected === "function") {
    if (expected.prototype !== undefined && error instanceof expected) return true;
    return expected !== Error && !Error.isPrototypeOf(expected) && expected(error) === true;
  }
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ["name", "message"] : [])];
  return isObject(error) && keys.every((key) =>
    expected[key] instanceof RegExp && typeof error[key] === "string"
      ? expected[key].test(error[key])
      : key in error && same(error[key], expected[key], true));
}

export const ok = (value, message) => check(value, message, () => "Expected " + show(value) + " to be truthy");
export const fail = (message) => check(false, message, () => "Failed");
export const ifError = (error) => check(error === null || error === undefined, error, () => "Unwanted error");
export const equal = comparison(looselyEqual, "to equal");
export const notEqual = comparison((a, b) => !looselyEqual(a, b), "not to equal");
export const strictEqual = comparison(Object.is, "to be");
export const notStrictEqual = comparison((a, b) => !Object.is(a, b), "not to be");
export const deepEqual = comparison((a, b) => same(a, b, false), "to equal");
export const notDeepEqual = comparison((a, b) => !same(a, b, false), "not to equal");
export const deepStrictEqual = comparison((a, b) => same(a, b, true), "to equal");
export const notDeepStrictEqual = comparison((a, b) => !same(a, b, true), "not to equal");
export const match = comparison((text, pattern) => typeof text === "string" && pattern.test(text), "to match");
export const doesNotMatch = comparison((text, pattern) => typeof text === "string" && !pattern.test(text), "not to match");
export const doesNotThrow = (work) => void work();
export const doesNotReject = async (work) => void (await (typeof work === "function" ? work() : work));

export function throws(work, expected, message) {
  try {
    work();
  } catch (error) {
    return check(fits(error, expected), message, () => "Threw the wrong error: " + error);
  }
  fail(message ?? "Missing expected exception");
}

export async function rejects(work, expected, message) {
  await (typeof work === "function" ? work() : work).then(
    () => fail(message ?? "Missing expected rejection"),
    (error) => check(fits(error, expected), message, () => "Rejected with the wrong error: " + error),
  );
}

const shared = {
  AssertionError, ok, fail, ifError, strictEqual, notStrictEqual, deepStrictEqual, notDeepStrictEqual,
  match, doesNotMatch, throws, doesNotThrow, rejects, doesNotReject,
};
export const strict = Object.assign((...args) => ok(...args), shared, {
  equal: strictEqual, notEqual: notStrictEqual, deepEqual: deepStrictEqual, notDeepEqual: notDeepStrictEqual,
});
export default Object.assign((...args) => ok(...args), shared, { equal, notEqual, deepEqual, notDeepEqual, strict });
`;

export const NODE_ASSERT_STRICT = `
export * from "node:assert";
export {
  strict as default, strictEqual as equal, notStrictEqual as notEqual,
  deepStrictEqual as deepEqual, notDeepStrictEqual as notDeepEqual,
} from "node:assert";
`;
