import { crc32, deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { blankPicture, paint, readPng, writePng } from "./png.ts";
import { Workspace } from "./workspace.ts";

const read = (bytes) => readPng(Workspace.of({ "a.png": new Uint8Array(bytes) }), "a.png");

function chunk(type, data) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

function greyPng(side, rows, ...extra) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0]);
  for (const at of [0, 4]) header.writeUInt32BE(side, at);
  const signature = Buffer.from("89504e470d0a1a0a", "hex");
  return Buffer.concat([
    signature,
    chunk("IHDR", header),
    ...extra,
    chunk("IDAT", deflateSync(rows)),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

test.each(["rgba", "indexed", "deep"] as const)("the form %s keeps colour and alpha", (form) => {
  const picture = blankPicture(5, 3);
  paint(picture, { x: 0, y: 0, width: 2, height: 2 }, 0xff8000ff);
  paint(picture, { x: 3, y: 1, width: 2, height: 2 }, 0x10203003);
  expect(read(writePng(picture, form))).toEqual(picture);
});

test("a size or a stream that is too large is refused before it is decoded", () => {
  expect(() => read(greyPng(50_000, Buffer.alloc(2)))).toThrow("must have from 1 to 1048576 pixels");
  expect(() => read(greyPng(1, Buffer.alloc(1 << 20)))).toThrow("holds more data than its size allows");
});

test("a colour profile is never unpacked", () => {
  const png = greyPng(1, Buffer.from([0, 7]), chunk("iCCP", Buffer.from("name\0\0not deflate")));
  expect([...read(png).data]).toEqual([7, 7, 7, 255]);
});

test("a wrong checksum is refused, as viewers refuse it", () => {
  const png = greyPng(1, Buffer.from([0, 7]));
  png[30] ^= 1;
  expect(() => read(png)).toThrow("a.png is not valid PNG");
});
