import { expect, test } from "vitest";
import { findSecrets, redactSecrets } from "./secrets.ts";

const body = "a1B2".repeat(10);

test.each([`sk-ant-api03-${body}`, `ghp_${body}`, `hf_${body}`, `AKIA${"A1".repeat(8)}`])("%s is found", (key) => {
  for (const text of [key, `KEY=${key}`, JSON.stringify(`line\n${key}\n`)]) expect(findSecrets(text)).toEqual([key]);
  expect(redactSecrets(`--key '${key}' -v`)).toBe("--key '[redacted]' -v");
});

test.each([`task-${body}`, "sk-learn", "sk-this-is-only-a-very-long-hyphenated-name", body])(
  "%s is not a key",
  (text) => {
    expect(findSecrets(text)).toEqual([]);
  },
);
