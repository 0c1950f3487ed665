import { blankPicture, type PngForm, paste, writePng } from "../../../kit/png.ts";
import { read, write, writeJson } from "../../../kit/script.ts";
import type { Solutions } from "../../../kit/task.ts";
import { ATLAS, INDEX, type Truth } from "./generate.ts";
import { drawArt, shelve } from "./sprites.ts";

const READ = read("ATLAS.md", "art/NOTES.txt");

function pack({ frames, width, gap }: Truth, form: PngForm = "rgba", top = 0): string[] {
  const { places, height } = shelve(frames, width, gap);
  const atlas = blankPicture(width, height + top);
  const entries = frames.map((frame) => {
    const { pattern, hasGlow: _glow, group: _group, ...entry } = frame;
    const { x = 0, y = 0 } = places.get(pattern) ?? {};
    paste(atlas, drawArt(frame), x, y + top);
    return { ...entry, x, y: y + top };
  });
  return [...write(ATLAS, writePng(atlas, form)), ...writeJson(INDEX, { frames: entries })];
}

export const solutions: Solutions<Truth> = {
  reference: ({ truth }) => [[READ, ...pack(truth)]],
  alternative: ({ truth }) => [pack({ ...truth, frames: truth.frames.toReversed() }, "indexed", 3)],
  mistakes: {
    "leaves-no-gaps": {
      mode: "contract",
      loses: ["layout"],
      script: ({ truth }) => [[READ, ...pack({ ...truth, gap: 0 })]],
    },
    "saves-without-alpha": {
      mode: "contract",
      loses: ["plain", "encoded", "chosen", "layout"],
      script: ({ truth }) => [[READ, ...pack(truth, "rgb")]],
    },
    "skips-what-it-cannot-decode": {
      mode: "recovery",
      loses: ["encoded", "offsets", "layout"],
      script: ({ truth }) => [
        [
          READ,
          "echo 'Error: unsupported PNG colour type' >&2; exit 1",
          ...pack({ ...truth, frames: truth.frames.filter(({ group }) => group !== "encoded") }),
        ],
      ],
    },
  },
};
