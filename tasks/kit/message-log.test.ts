import { expect, test } from "vitest";
import { mixThreads, reword } from "./message-log.ts";
import { Random } from "./random.ts";

test("reword makes every choice, an empty one included", () => {
  const random = new Random("reword");
  const texts = Array.from({ length: 60 }, () => reword(random, ["[ask|tell] {who}[| today]"], { who: "Ada" }));
  expect(new Set(texts)).toEqual(new Set(["Ask Ada", "Ask Ada today", "Tell Ada", "Tell Ada today"]));
});

test("mixThreads keeps each thread's order, and its references point into it", () => {
  const names = ["a", "b", "c", "d"];
  const log = mixThreads(
    new Random("threads"),
    names.map((name) => [`${name}1`, `${name}2`, `${name}3 $first $previous`]),
  );
  expect(log).toHaveLength(12);
  for (const name of names) {
    const [first, second] = [log.indexOf(`${name}1`) + 1, log.indexOf(`${name}2`) + 1];
    expect(log.filter((text) => text.startsWith(name))).toEqual([
      `${name}1`,
      `${name}2`,
      `${name}3 ${first} ${second}`,
    ]);
  }
});
