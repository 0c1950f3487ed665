/** Reading and writing the WebAssembly binary format, as far as the meter needs it. */

export type Bytes = Uint8Array | readonly number[];

export function concat(pieces: readonly Bytes[]): Uint8Array {
  const joined = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    joined.set(piece, at);
    at += piece.length;
  }
  return joined;
}

/** Unsigned LEB128. */
export const unsigned = (value: number): number[] =>
  value < 128 ? [value] : [(value % 128) + 128, ...unsigned(Math.floor(value / 128))];

/** Signed LEB128 of a value that is not negative: bit 6 of the last byte is the sign. */
export const signed = (value: number): number[] =>
  value < 64 ? [value] : [(value % 128) + 128, ...signed(Math.floor(value / 128))];

export const sized = (bytes: Bytes): Uint8Array => concat([unsigned(bytes.length), bytes]);

const REFERENCE_TYPES = [0x63, 0x64];

export class Reader {
  readonly bytes: Uint8Array;
  at = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    const byte = this.bytes[this.at++];
    if (byte === undefined) throw new Error("The module ends too early");
    return byte;
  }

  /** An unsigned LEB128. Also steps over a signed one. */
  number(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte % 128) * scale;
      if (byte < 128) return value;
    }
  }

  take(length: number): Uint8Array {
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  sized(): Uint8Array {
    return this.take(this.number());
  }

  rest(): Uint8Array {
    return this.take(this.bytes.length - this.at);
  }

  vector<Item>(item: () => Item): Item[] {
    return Array.from({ length: this.number() }, item);
  }

  /** Steps over a value type or a block type. */
  type(): void {
    if (REFERENCE_TYPES.includes(this.bytes[this.at] ?? 0)) this.at++;
    this.number();
  }

  /** Steps over a memory's or table's limits, and gives the minimum. */
  limits(): number {
    const hasMaximum = this.number() & 1;
    const minimum = this.number();
    if (hasMaximum) this.number();
    return minimum;
  }
}
