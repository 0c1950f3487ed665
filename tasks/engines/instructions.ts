import type { Reader } from "./binary.ts";

/** What the meter charges for. Between two of these, code runs straight through and is of bounded length. */
export type Charge = "loop" | "call" | "bulk" | null;

const within = (code: number, first: number, last: number): boolean => code >= first && code <= last;

/** unreachable, nop, else, throw_ref, end, return, catch_all, drop, select, ref.is_null */
const PLAIN = [0x00, 0x01, 0x05, 0x0a, 0x0b, 0x0f, 0x19, 0x1a, 0x1b, 0xd1];
/** catch, throw, rethrow, br, br_if, return_call, return_call_ref, delegate, memory.size and grow, constants, ref.null and func */
const ONE_NUMBER = [0x07, 0x08, 0x09, 0x0c, 0x0d, 0x12, 0x15, 0x18, 0x3f, 0x40, 0x41, 0x42, 0xd0, 0xd2];

function skipNumbers(code: Reader, count: number): void {
  for (let left = count; left > 0; left--) code.number();
}

/** Steps over one instruction. An unknown one is refused, because it might do work that nothing charges for. */
export function readInstruction(code: Reader): Charge {
  const opcode = code.byte();
  switch (opcode) {
    case 0x03: // loop
      code.type();
      return "loop";
    case 0x10: // call
    case 0x14: // call_ref
      code.number();
      return "call";
    case 0x11: // call_indirect
      skipNumbers(code, 2);
      return "call";
    case 0xfc:
      return readBulkInstruction(code);
    default:
      skipOperands(opcode, code);
      return null;
  }
}

function skipOperands(opcode: number, code: Reader): void {
  const isNumeric = within(opcode, 0x45, 0xc4);
  const isVariableAccess = within(opcode, 0x20, 0x26);
  const isMemoryAccess = within(opcode, 0x28, 0x3e);
  if (isNumeric || PLAIN.includes(opcode)) return;
  if (isVariableAccess || ONE_NUMBER.includes(opcode)) skipNumbers(code, 1);
  else if (isMemoryAccess) skipNumbers(code, 2);
  else skipRareOperands(opcode, code);
}

function skipRareOperands(opcode: number, code: Reader): void {
  switch (opcode) {
    case 0x02: // block
    case 0x04: // if
    case 0x06: // try
      code.type();
      break;
    case 0x0e: // br_table
      skipNumbers(code, code.number() + 1);
      break;
    case 0x13: // return_call_indirect
      skipNumbers(code, 2);
      break;
    case 0x1c: // select, with types
      code.vector(() => code.type());
      break;
    case 0x1f: // try_table; the first two kinds of clause name a tag before their label
      code.type();
      code.vector(() => skipNumbers(code, code.byte() < 2 ? 2 : 1));
      break;
    case 0x43: // f32.const
      code.take(4);
      break;
    case 0x44: // f64.const
      code.take(8);
      break;
    case 0xfd:
      skipVectorOperands(code);
      break;
    default:
      throw new Error(`The meter does not know opcode 0x${opcode.toString(16)}`);
  }
}

function readBulkInstruction(code: Reader): Charge {
  const [MEMORY_INIT, MEMORY_COPY, MEMORY_FILL, TABLE_INIT, TABLE_COPY] = [8, 10, 11, 12, 14];
  const opcode = code.number();
  if ([MEMORY_INIT, MEMORY_COPY, TABLE_INIT, TABLE_COPY].includes(opcode)) skipNumbers(code, 2);
  else if (opcode > MEMORY_INIT) skipNumbers(code, 1);
  return opcode === MEMORY_COPY || opcode === MEMORY_FILL ? "bulk" : null;
}

function skipVectorOperands(code: Reader): void {
  const opcode = code.number();
  if (opcode > 255) throw new Error("Relaxed SIMD gives different results on different processors");
  const touchesMemory = opcode <= 11 || within(opcode, 84, 93);
  const namesLane = within(opcode, 21, 34) || within(opcode, 84, 91);
  const holdsVector = within(opcode, 12, 13);
  if (touchesMemory) skipNumbers(code, 2);
  if (namesLane) code.take(1);
  if (holdsVector) code.take(16);
}
