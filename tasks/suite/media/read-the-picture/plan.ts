import { type Box, blankPicture, paint, writePng } from "../../../kit/png.ts";
import { nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import { INK, letter, PAPER } from "./lettering.ts";

/** Pixels to a square of the grid, which walls follow. */
const SQUARE = 30;
const MARGIN = 30;
const [ACROSS, DOWN] = [19, 16];
const [DOOR, WINDOW] = [0xa0522dff, 0x7fc8f0ff];

export interface Room {
  name: string;
  area: number;
  desks: number;
  doors: string[];
}

/** Three lengths of four squares or more. */
function divide(random: Random, total: number): number[] {
  const first = random.int(4, 7);
  const second = random.int(4, Math.min(8, total - first - 4));
  return [first, second, total - first - second];
}

function layOut(random: Random): Box[] {
  const spans = (total: number) =>
    divide(random, total).map((size, at, sizes) => ({
      size: size * SQUARE,
      start: MARGIN + sizes.slice(0, at).reduce((a, b) => a + b, 0) * SQUARE,
    }));
  return spans(DOWN).flatMap((row) =>
    spans(ACROSS).map((column) => ({ x: column.start, y: row.start, width: column.size, height: row.size })),
  );
}

/** Room for an opening in the wall between `a` and a room `b` to its right or below it. */
function openingBetween(a: Box, b: Box): Box | undefined {
  if (a.y === b.y && a.x + a.width === b.x) return { x: b.x - 2, y: a.y + 48, width: 4, height: 24 };
  const [from, to] = [Math.max(a.x, b.x), Math.min(a.x + a.width, b.x + b.width)];
  return a.y + a.height === b.y && to - from >= SQUARE * 2
    ? { x: from + 18, y: b.y - 2, width: 24, height: 4 }
    : undefined;
}

export function drawPlan(random: Random, names: readonly string[]): { png: Uint8Array; rooms: Room[] } {
  const picture = blankPicture(800, 540);
  const metres = random.pick([1, 1.5, 2]);
  const [desk, cabinet] = random.sample([0x2e86c1ff, 0xe6a822ff, 0x27ae60ff, 0x8e44adff], 2) as [number, number];
  const boxes = layOut(random);
  paint(picture, { x: 0, y: 0, width: picture.width, height: picture.height }, PAPER);
  for (const { x, y, width, height } of boxes)
    paint(picture, { x: x - 2, y: y - 2, width: width + 4, height: height + 4 }, INK);
  const rooms = boxes.map(({ x, y, width, height }, at): Room => {
    paint(picture, { x: x + 2, y: y + 2, width: width - 4, height: height - 4 }, PAPER);
    letter(picture, nth(names, at), x + 12, y + 10);
    const [columns, rows] = [width / SQUARE, height / SQUARE];
    const places = random.shuffle([...Array(columns * (rows - 1)).keys()]);
    const desks = random.int(2, 9);
    for (const [index, place] of places.slice(0, desks + random.int(1, 3)).entries()) {
      const size = random.chance(0.5) ? { width: 18, height: 10 } : { width: 10, height: 18 };
      const corner = { x: x + (place % columns) * SQUARE + 6, y: y + (1 + Math.floor(place / columns)) * SQUARE + 6 };
      paint(picture, { ...corner, ...size }, index < desks ? desk : cabinet);
    }
    return { name: nth(names, at), area: columns * rows * metres * metres, desks, doors: [] };
  });
  for (const [first, a] of boxes.entries()) {
    for (const [second, b] of boxes.entries()) {
      const opening = openingBetween(a, b);
      if (!opening) continue;
      const [one, other] = [nth(rooms, first), nth(rooms, second)];
      const isDoor = one.doors.length === 0 || other.doors.length === 0 || random.chance(0.35);
      if (isDoor || random.chance(0.7)) paint(picture, opening, isDoor ? DOOR : WINDOW);
      if (!isDoor) continue;
      one.doors.push(other.name);
      other.doors.push(one.name);
    }
  }
  const key = random.shuffle(Object.entries({ desk, cabinet, door: DOOR, window: WINDOW }));
  for (const [at, [name, colour]] of key.entries()) {
    paint(picture, { x: 630, y: 42 + at * 30, width: 18, height: 10 }, colour);
    letter(picture, name, 658, 40 + at * 30);
  }
  paint(picture, { x: 630, y: 200, width: 4 * SQUARE, height: 6 }, INK);
  letter(picture, `${4 * metres} metres`, 630, 214);
  return { png: writePng(picture, "indexed"), rooms };
}
