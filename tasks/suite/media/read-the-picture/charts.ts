import { blankPicture, paint, writePng } from "../../../kit/png.ts";
import { nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import { INK, LETTER_WIDTH, letter, PAPER } from "./lettering.ts";

export interface BarChart {
  title: string;
  series: string[];
  rooms: string[];
  /** For each room, a value for each series. */
  values: number[][];
  lowest: number;
  /** Between gridlines. Values are multiples of a fifth of it. */
  step: number;
  isStacked: boolean;
}

const COLOURS = [0x2e86c1ff, 0xe67e22ff, 0x27ae60ff, 0x8e44adff, 0xc0392bff];
const [WIDTH, HEIGHT, LEFT, FOOT, GRID, SLOT] = [780, 370, 70, 320, 40, 78];

export function drawChart(
  random: Random,
  { title, series, rooms, values, lowest, step, isStacked }: BarChart,
): Uint8Array {
  const picture = blankPicture(WIDTH, HEIGHT);
  const colours = random.sample(COLOURS, series.length);
  paint(picture, { x: 0, y: 0, width: WIDTH, height: HEIGHT }, PAPER);
  letter(picture, title, LEFT, 12);
  for (const [place, at] of random.shuffle([...series.keys()]).entries()) {
    paint(picture, { x: LEFT + place * 170, y: 42, width: 14, height: 14 }, nth(colours, at));
    letter(picture, nth(series, at), LEFT + place * 170 + 22, 42);
  }
  for (let line = 0; line <= 6; line++) {
    const text = String(lowest + line * step);
    paint(
      picture,
      { x: LEFT, y: FOOT - line * GRID, width: SLOT * rooms.length, height: 1 },
      line === 0 ? INK : 0xc8c8c8ff,
    );
    letter(picture, text, LEFT - 6 - text.length * LETTER_WIDTH, FOOT - line * GRID - 7);
  }
  for (const [place, room] of random.shuffle([...rooms.keys()]).entries()) {
    const [left, name] = [LEFT + place * SLOT, nth(rooms, room)];
    letter(picture, name, left + (SLOT - name.length * LETTER_WIDTH) / 2, FOOT + 12);
    let base = FOOT;
    for (const [at, value] of nth(values, room).entries()) {
      const height = ((value - lowest) * GRID) / step;
      const across = isStacked ? { x: left + 19, width: 40 } : { x: left + 11 + at * 19, width: 17 };
      paint(picture, { ...across, y: base - height, height }, nth(colours, at));
      if (isStacked) base -= height;
    }
  }
  return writePng(picture, "indexed");
}
