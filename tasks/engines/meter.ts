/**
 * Rewrites a WebAssembly module so that it counts its own work. Clocks and host stacks differ between machines; these
 * counts do not, so the same code passes or fails everywhere. Passing a limit is a trap, which a guest cannot catch.
 *
 * Fuel: one unit for each function entry, each turn of a loop, and each 32 bytes copied or filled.
 * Depth: the sum of the sizes of the frames on the stack, a frame's size being 48 plus its locals.
 */
import { type Bytes, concat, Reader, signed, sized, unsigned } from "./binary.ts";
import { GAUGE_EXPORTS } from "./gauge.ts";
import { readInstruction } from "./instructions.ts";

const SECTION = { type: 1, import: 2, function: 3, memory: 5, global: 6, export: 7, code: 10 };
const KIND = { function: 0, table: 1, memory: 2, global: 3, tag: 4 };
const [I32, I64, FUNCTION_TYPE, MUTABLE, END] = [0x7f, 0x7e, 0x60, 1, 0x0b];
const HEADER_BYTES = 8;
const PAGE_BYTES = 65_536;
const FRAME_OVERHEAD = 48;
const LOG2_BYTES_PER_FUEL = 5;

const op = {
  localGet: (index: number) => [0x20, ...unsigned(index)],
  localTee: (index: number) => [0x22, ...unsigned(index)],
  globalGet: (index: number) => [0x23, ...unsigned(index)],
  globalSet: (index: number) => [0x24, ...unsigned(index)],
  i32: (value: number) => [0x41, ...signed(value)],
  i64: (value: number) => [0x42, ...signed(value)],
  i32Greater: [0x4a],
  i32Add: [0x6a],
  i32ShiftRight: [0x76],
  i64Less: [0x53],
  i64Subtract: [0x7d],
  i64FromI32: [0xad],
  trapIfTrue: [0x04, 0x40, 0x00, END],
};

/** The indices of the added globals. */
interface Counters {
  fuel: number;
  depth: number;
  maxDepth: number;
}

/** `maxMemoryBytes` caps a memory that the module defines. One that it imports is capped by its host. */
export function meter(wasm: Uint8Array, maxMemoryBytes: number): Uint8Array {
  const reader = new Reader(wasm);
  const header = reader.take(HEADER_BYTES);
  const sections: { id: number; body: Uint8Array }[] = [];
  while (!reader.done) sections.push({ id: reader.byte(), body: reader.sized() });
  const open = (id: number) => new Reader(sections.find((section) => section.id === id)?.body ?? Uint8Array.of(0));
  for (const id of [SECTION.global, SECTION.export])
    if (!sections.some((section) => section.id === id)) throw new Error(`The module has no section ${id} to add to`);

  const first = countImportedGlobals(open(SECTION.import)) + open(SECTION.global).number();
  const counters = { fuel: first, depth: first + 1, maxDepth: first + 2 };
  const parameters = countParameters(open(SECTION.type), open(SECTION.function));

  const rewriters: Record<number, (section: Reader) => Bytes> = {
    [SECTION.memory]: (section) => capMemory(section, maxMemoryBytes),
    // No limit holds until the host sets one, so that an engine can start up.
    [SECTION.global]: (section) =>
      append(section, [
        [I64, MUTABLE, ...op.i64(2 ** 52), END],
        [I32, MUTABLE, ...op.i32(0), END],
        [I32, MUTABLE, ...op.i32(2 ** 30), END],
      ]),
    [SECTION.export]: (section) =>
      append(
        section,
        GAUGE_EXPORTS.map((name, at) => [
          ...sized(new TextEncoder().encode(name)),
          KIND.global,
          ...unsigned(first + at),
        ]),
      ),
    [SECTION.code]: (section) =>
      concat([
        unsigned(section.number()),
        ...parameters.map((count) => sized(meterFunction(new Reader(section.sized()), count, counters))),
      ]),
  };
  return concat([
    header,
    ...sections.flatMap(({ id, body }) => [[id], sized(rewriters[id]?.(new Reader(body)) ?? body)]),
  ]);
}

const append = (section: Reader, entries: Bytes[]): Bytes =>
  concat([unsigned(section.number() + entries.length), section.rest(), ...entries]);

function capMemory(section: Reader, maxBytes: number): Bytes {
  const HAS_MAXIMUM = 1;
  const memories = section.vector(() => [
    HAS_MAXIMUM,
    ...unsigned(section.limits()),
    ...unsigned(maxBytes / PAGE_BYTES),
  ]);
  return concat([unsigned(memories.length), ...memories]);
}

function countImportedGlobals(imports: Reader): number {
  const kinds = imports.vector(() => {
    imports.sized(); // module
    imports.sized(); // name
    const kind = imports.byte();
    if (kind === KIND.table || kind === KIND.global) imports.type();
    if (kind === KIND.global || kind === KIND.tag) imports.byte();
    if (kind === KIND.table || kind === KIND.memory) imports.limits();
    if (kind === KIND.function || kind === KIND.tag) imports.number();
    return kind;
  });
  return kinds.filter((kind) => kind === KIND.global).length;
}

/** How many parameters each of the module's own functions takes. */
function countParameters(types: Reader, functions: Reader): number[] {
  const byType = types.vector(() => {
    if (types.byte() !== FUNCTION_TYPE) throw new Error("The meter knows only function types");
    const parameters = types.vector(() => types.type());
    types.vector(() => types.type()); // results
    return parameters.length;
  });
  return functions.vector(() => byType[functions.number()] ?? 0);
}

function meterFunction(code: Reader, parameters: number, counters: Counters): Bytes {
  const groups = code.number();
  const groupsStart = code.at;
  let locals = parameters;
  for (let group = 0; group < groups; group++) {
    locals += code.number();
    code.type();
  }
  const probe = probes(counters, locals);
  const pieces: Bytes[] = [unsigned(groups + 1), code.bytes.subarray(groupsStart, code.at), probe.locals, probe.entry];

  let copied = code.at;
  const insert = (at: number, instructions: Bytes) => {
    pieces.push(code.bytes.subarray(copied, at), instructions);
    copied = at;
  };
  while (!code.done) {
    const start = code.at;
    const charge = readInstruction(code);
    if (charge === "loop") insert(code.at, probe.turn);
    if (charge === "bulk") insert(start, probe.bulk);
    if (charge === "call") {
      insert(start, probe.beforeCall);
      insert(code.at, probe.afterCall);
    }
  }
  return concat([...pieces, code.bytes.subarray(copied)]);
}

/** The instructions to insert into a function that has this many locals. */
function probes({ fuel, depth, maxDepth }: Counters, locals: number) {
  const [depthAtEntry, bulkLength] = [locals, locals + 1];
  const spend = (amount: number[]) =>
    [
      [op.globalGet(fuel), amount, op.i64Subtract, op.globalSet(fuel)],
      [op.globalGet(fuel), op.i64(0), op.i64Less, op.trapIfTrue],
    ].flat(2);
  const turn = spend(op.i64(1));
  const bulkCost = [op.localGet(bulkLength), op.i32(LOG2_BYTES_PER_FUEL), op.i32ShiftRight, op.i64FromI32].flat();
  return {
    locals: [2, I32],
    entry: [
      turn,
      op.globalGet(depth),
      op.localTee(depthAtEntry),
      op.globalGet(maxDepth),
      op.i32Greater,
      op.trapIfTrue,
    ].flat(),
    turn,
    bulk: [op.localTee(bulkLength), spend(bulkCost)].flat(),
    // The caller sets the depth from its own copy, so an exception that skips a return leaves no drift.
    beforeCall: [op.localGet(depthAtEntry), op.i32(FRAME_OVERHEAD + locals), op.i32Add, op.globalSet(depth)].flat(),
    afterCall: [op.localGet(depthAtEntry), op.globalSet(depth)].flat(),
  };
}
