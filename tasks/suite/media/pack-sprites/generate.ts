import { type PngForm, writePng } from "../../../kit/png.ts";
import { deal, nth, wrap } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Instance } from "../../../kit/task.ts";
import type { Files } from "../../../kit/workspace.ts";
import { drawSource, type Frame, shelve } from "./sprites.ts";

export const ATLAS = "build/atlas.png";
export const INDEX = "build/atlas.json";

export interface Truth {
  frames: Frame[];
  width: number;
  height: number;
  gap: number;
}

const CREATURES = ["crab", "moth", "slime", "bat", "imp", "wasp", "toad", "golem", "wisp", "newt", "mole", "squid"];
const KINDS = ["cave", "frost", "fire", "bog", "sand", "king"];
const MAGENTA = 0xff00ffff;
/** Paint programs leave colour behind in pixels that they erase. */
const ERASED = 0xffffff00;

const guide = ({ width, height, gap }: Truth) => `# The sprite atlas

\`${ATLAS}\` is one PNG of at most ${width} x ${height} pixels (width x height) with every frame that the game uses, and no others.

- A frame is named after its file in art/, without folder or extension. \`NAME.stripN.png\` holds N frames of equal width
  side by side, named \`NAME_0\`, \`NAME_1\` and so on from the left.
- Trim each frame to the smallest box that holds every pixel that is not fully transparent. Do not rotate or scale.
- Pixels keep their exact 8-bit colour and alpha. The colour of a fully transparent pixel does not matter.
- Frames that are identical once trimmed share one box. Different boxes are at least ${gap} pixels apart, across or down,
  and the space between them is transparent. They may touch the atlas's edge.

\`${INDEX}\` lists them. \`offsetX\` and \`offsetY\` are the columns and rows trimmed from the left and top, and
\`sourceWidth\` and \`sourceHeight\` are the frame's size before trimming.

    {"frames": [{"name": "hero_0", "x": 0, "y": 0, "width": 14, "height": 20, "offsetX": 3, "offsetY": 1, "sourceWidth": 24, "sourceHeight": 24}]}
`;

export function generate(random: Random): Instance<Truth> {
  const kinds = deal(random, {
    plain: 14,
    glow: 4,
    indexed: 6,
    deep: 3,
    keyed: 3,
    strip: 4,
    redrawn: 2,
    rejected: 1,
    cut: 2,
  });
  const names = random.sample(
    KINDS.flatMap((kind) => CREATURES.map((creature) => `${kind}-${creature}`)),
    kinds.length,
  );
  const frameOf = (name: string, group: Frame["group"], size: number, hasGlow = false): Frame => {
    const [width, height] = [random.int(10, size - 3), random.int(10, size - 3)];
    const [offsetX, offsetY] = [random.int(0, size - width), random.int(0, size - height)];
    return {
      name,
      group,
      pattern: random.token(8),
      width,
      height,
      hasGlow,
      offsetX,
      offsetY,
      sourceWidth: size,
      sourceHeight: size,
    };
  };
  const files: Files = {};
  const save = (path: string, frames: Frame[], form: PngForm = "rgba") => {
    files[`art/${path}.png`] = writePng(drawSource(frames, form === "rgb" ? MAGENTA : ERASED), form);
    return frames;
  };
  const frames = kinds.flatMap((kind, at) => {
    const name = nth(names, at);
    const size = random.pick([24, 32, 40]);
    const one = (group: Frame["group"], hasGlow = false) => [frameOf(name, group, size, hasGlow)];
    const path = `creatures/${name}`;
    switch (kind) {
      case "indexed":
      case "deep":
        return save(path, one("encoded", random.chance(0.5)), kind);
      case "keyed":
        return save(path, one("encoded"), "rgb");
      case "strip": {
        const poses = Array.from({ length: random.int(3, 4) }, (_, index) =>
          frameOf(`${name}_${index}`, "noted", size),
        );
        const first = nth(poses, 0);
        const again = { ...first, name: `${name}_${poses.length}`, offsetY: first.offsetY === 0 ? 1 : 0 };
        return save(`${path}.strip${poses.length + 1}`, [...poses, again]);
      }
      case "redrawn":
      case "rejected": {
        const [old, fresh] = [save(path, one("noted")), save(`redraws/${name}`, one("noted"))];
        return kind === "redrawn" ? fresh : old;
      }
      default:
        return save(path, one("plain", kind === "glow")).filter(() => kind !== "cut");
    }
  });
  const named = (kind: string) => names.filter((_, at) => kinds[at] === kind).map((name) => name.replace("-", " "));
  const [width, gap] = [random.pick([160, 176, 192]), random.int(2, 3)];
  const truth = { frames, width, gap, height: shelve(frames, width, gap).height + 6 };
  const notes = `From the art channel, oldest first

Mon: We are dropping the ${named("cut")[0]} and the ${named("plain")[0]} from the game. The files stay for the art book.

Tue: A few creatures came out of the old editor, which has no alpha at all. In those, pure magenta means see-through.

Wed: New versions are in art/redraws. Each takes the place of the creature with the same name.

Thu: Level 4 needs the ${named("plain")[0]} after all, so that one is back. The ${named("cut")[1]} goes instead.

Fri: Nobody liked the new ${named("rejected")[0]} at the playtest. We ship the original.
`;
  return {
    files: { ...files, "ATLAS.md": guide(truth), "art/NOTES.txt": wrap(notes) },
    rounds: [
      {
        prompt: `Our texture packer's licence has lapsed and the build is due. Please pack the sprites in art/ into ${ATLAS} and ${INDEX}, as ATLAS.md describes.`,
      },
    ],
    outputs: [ATLAS, INDEX],
    truth,
  };
}
