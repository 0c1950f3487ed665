import { expect, test } from "vitest";
import { readVtt, toSrt, toVtt } from "./subtitles.ts";
import { Workspace } from "./workspace.ts";

const readBack = (text, settings) =>
  readVtt(Workspace.of({ a: toVtt([{ start: 1, end: 3_723_450, text, settings }]) }), "a");

test("writes SRT", () =>
  expect(toSrt([{ start: 0, end: 61_005, text: "a\nb" }])).toBe(
    "1\r\n00:00:00,000 --> 00:01:01,005\r\na\r\nb\r\n\r\n",
  ));

test("reads a cue as it is shown", () =>
  expect(readBack("<v Ada>Salt &amp; <i>ice</i>\n&lt; 3", "line:0")).toEqual({
    cues: [{ start: 1, end: 3_723_450, lines: ["Salt & ice", "< 3"], italic: "ice", voice: "Ada", linePosition: 0 }],
    faults: [],
  }));

test.each(["Salt & ice", "<font>a</font>", "<i>open"])("finds fault with %s", (text) =>
  expect(readBack(text).faults).not.toEqual([]),
);

test("refuses tags nested without end", () => expect(() => readBack("<i>".repeat(20_000))).toThrow("over 100 tags"));
