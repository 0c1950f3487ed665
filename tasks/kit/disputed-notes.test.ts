import { expect, test } from "vitest";
import { disputedNotes } from "./disputed-notes.ts";
import { Random } from "./random.ts";

const notes = Array.from({ length: 60 }, (_, at) => ({ text: `Request ${at}.`, stands: at % 2 === 0 }));
const log = () => disputedNotes(new Random("notes"), notes).trim().split("\n\n");
const subjectOf = (entry: string) => Number(/^Note \d+\. .*?note (\d+)/i.exec(entry)?.[1]);

test("every reply is about an earlier note", () => {
  const replies = [...log().entries()].filter(([, entry]) => !entry.includes("Request"));
  expect(replies.length).toBeGreaterThan(60);
  for (const [at, entry] of replies) expect(subjectOf(entry)).toBeLessThanOrEqual(at);
});

test("no note falls without a reply", () => {
  const entries = log();
  const answered = entries.map(subjectOf);
  for (const { text } of notes.filter(({ stands }) => !stands)) {
    expect(answered).toContain(entries.findIndex((entry) => entry.endsWith(text)) + 1);
  }
});
