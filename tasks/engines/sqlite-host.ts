const PAGE_BYTES = 65_536;
const INITIAL_PAGES = 128;
export const MEMORY_BYTES = 32 << 20;
/** What `datetime('now')` gives: 2026-01-01 00:00:00. */
const NOW_MS = 1_767_225_600_000;
const ENOSYS = 52;

type Pointer = number;

/** The parts of SQLite's C interface that the kit calls. */
export interface SqliteExports {
  __wasm_call_ctors(): void;
  sqlite3_initialize(): number;
  sqlite3_malloc(size: number): Pointer;
  sqlite3_free(block: Pointer): void;
  sqlite3_open_v2(name: Pointer, handle: Pointer, flags: number, vfs: Pointer): number;
  sqlite3_errmsg(handle: Pointer): Pointer;
  sqlite3_serialize(handle: Pointer, schema: Pointer, size: Pointer, flags: number): Pointer;
  sqlite3_deserialize(
    handle: Pointer,
    schema: Pointer,
    data: Pointer,
    size: bigint,
    room: bigint,
    flags: number,
  ): number;
  sqlite3_prepare_v2(handle: Pointer, sql: Pointer, size: number, statement: Pointer, rest: Pointer): number;
  sqlite3_step(statement: Pointer): number;
  sqlite3_finalize(statement: Pointer): number;
  sqlite3_column_count(statement: Pointer): number;
  sqlite3_column_name(statement: Pointer, column: number): Pointer;
  sqlite3_column_type(statement: Pointer, column: number): number;
  sqlite3_column_int64(statement: Pointer, column: number): bigint;
  sqlite3_column_double(statement: Pointer, column: number): number;
  sqlite3_column_blob(statement: Pointer, column: number): Pointer;
  sqlite3_column_bytes(statement: Pointer, column: number): number;
}

/** A fresh SQLite with no files, no environment, a stopped clock and UTC for its time zone. */
export function startSqlite(module: WebAssembly.Module): { api: SqliteExports; memory: WebAssembly.Memory } {
  const memory = new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum: MEMORY_BYTES / PAGE_BYTES });
  const view = () => new DataView(memory.buffer);
  const provided: Record<string, WebAssembly.ImportValue> = {
    memory,
    emscripten_date_now: () => NOW_MS,
    emscripten_get_now: () => 0,
    emscripten_get_heap_max: () => MEMORY_BYTES,
    emscripten_resize_heap(size: number) {
      if (size >>> 0 > MEMORY_BYTES) return 0;
      memory.grow(Math.ceil((size - memory.buffer.byteLength) / PAGE_BYTES));
      return 1;
    },
    _tzset_js: () => undefined,
    _localtime_js(seconds: bigint, tm: Pointer) {
      const time = new Date(Number(seconds) * 1000);
      const clock = [time.getUTCSeconds(), time.getUTCMinutes(), time.getUTCHours()];
      const day = [time.getUTCDate(), time.getUTCMonth(), time.getUTCFullYear() - 1900];
      for (const [at, field] of [...clock, ...day].entries()) view().setInt32(tm + 4 * at, field, true);
      return 0;
    },
    clock_time_get(_clock: number, _precision: bigint, time: Pointer) {
      view().setBigUint64(time, BigInt(NOW_MS) * 1_000_000n, true);
      return 0;
    },
    environ_sizes_get(count: Pointer, size: Pointer) {
      for (const at of [count, size]) view().setUint32(at, 0, true);
      return 0;
    },
    environ_get: () => 0,
  };

  const imports: WebAssembly.Imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    // Emscripten's system calls negate an error number, and WASI's do not.
    const refusal = () => (from === "env" ? -ENOSYS : ENOSYS);
    imports[from] = { ...imports[from], [name]: provided[name] ?? refusal };
  }
  const api = new WebAssembly.Instance(module, imports).exports as unknown as SqliteExports;
  api.__wasm_call_ctors();
  api.sqlite3_initialize();
  return { api, memory };
}
