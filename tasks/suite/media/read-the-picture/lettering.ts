import { type Picture, paint } from "../../../kit/png.ts";

const CHARACTERS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-()";
/** Seven rows for each character, a base-32 digit to a row of five dots. */
const GLYPHS = `ehjlphe 4c4444e eh1248v u11e11u 26aiv22 vgu11he 68guhhe v124888 ehhehhe ehhf12c
  ehhvhhh uhhuhhu ehggghe uhhhhhu vgguggv vgguggg ehgnhhf hhhvhhh e44444e 72222ic hikokih ggggggv hrllhhh
  hhpljhh ehhhhhe uhhuggg ehhhlid uhhukih fgge11u v444444 hhhhhhe hhhhha4 hhhllla hha4ahh hha4444 v1248gv
  000v000 2488842 8422248`;
const DOT = 2;

export const INK = 0x202020ff;
export const PAPER = 0xffffffff;
export const LETTER_WIDTH = 6 * DOT;

/** Writes in capitals, from a top left corner. */
export function letter(picture: Picture, text: string, x: number, y: number): void {
  const glyphs = GLYPHS.split(/\s+/);
  for (const [at, character] of [...text.toUpperCase()].entries()) {
    for (const [row, digit] of [...(glyphs[CHARACTERS.indexOf(character)] ?? "")].entries()) {
      for (let column = 0; column < 5; column++) {
        const dot = { x: x + at * LETTER_WIDTH + column * DOT, y: y + row * DOT, width: DOT, height: DOT };
        if (Number.parseInt(digit, 32) & (16 >> column)) paint(picture, dot, INK);
      }
    }
  }
}
