import { decodeText, encodeText } from "@hb/schemas/bytes";
import { hex } from "@scure/base";
import type { Engines } from "../engines/engines.ts";
import { Gauge } from "../engines/gauge.ts";
import { MEMORY_BYTES, type SqliteExports, startSqlite } from "../engines/sqlite-host.ts";
import { Miss } from "./miss.ts";

/** About half a second of work. */
const DEFAULT_FUEL = 100_000_000;
/** In the meter's units. The host's own stack gives out at about twice this. */
const MAX_DEPTH = 100_000;
const MAX_RESULT_CELLS = 200_000;
const MAX_RESULT_BYTES = 4_000_000;

// From sqlite3.h.
const STATUS = { ok: 0, outOfMemory: 7, row: 100, done: 101 };
const TYPE = { integer: 1, float: 2, blob: 4, null: 5 };
const OPEN_READ_WRITE_CREATE = 6;
const FREE_ON_CLOSE_AND_RESIZABLE = 3;

/** An integer beyond 2^53 is given as its digits, and a blob as `x'0a1b'`. */
export type SqlValue = string | number | null;

export interface SqlResult {
  columns: string[];
  rows: SqlValue[][];
}

/** A private, in-memory database. Errors and limits are misses, worded alike in every runtime. */
export class Database {
  readonly #api: SqliteExports;
  readonly #memory: WebAssembly.Memory;
  /** Two words through which C functions give their results. */
  readonly #out: number;
  readonly #handle: number;
  readonly #gauge: Gauge;
  #room = { cells: 0, bytes: 0 };
  /** A trap leaves SQLite halfway through its work, so that it cannot be called again. */
  #stopped: Miss | undefined;

  /** `fuel` is for the database's whole life. */
  constructor(engines: Engines, { bytes, fuel = DEFAULT_FUEL }: { bytes?: Uint8Array; fuel?: number } = {}) {
    const { api, memory } = startSqlite(engines.sqlite);
    this.#api = api;
    this.#memory = memory;
    this.#out = api.sqlite3_malloc(8);
    api.sqlite3_open_v2(this.#copyIn(encodeText(":memory:")), this.#out, OPEN_READ_WRITE_CREATE, 0);
    this.#handle = this.#word(0);
    this.run("PRAGMA temp_store = memory");
    if (bytes) this.#load(bytes);
    this.#gauge = new Gauge(api, { fuel, depth: MAX_DEPTH });
  }

  get fuelUsed(): number {
    return this.#gauge.fuelUsed;
  }

  /** Runs every statement, and gives a result for each that has columns. `what` names the script in a miss. */
  run(sql: string, what = "The SQL"): SqlResult[] {
    if (sql.includes("\0")) throw new Miss(`${what} holds a NUL character`, "contract");
    return this.#metered(what, () => {
      this.#room = { cells: MAX_RESULT_CELLS, bytes: MAX_RESULT_BYTES };
      const text = encodeText(sql);
      const start = this.#copyIn(text);
      const results: SqlResult[] = [];
      try {
        for (let at = start, count = 1; at < start + text.length; count++) {
          const place = `${what}, statement ${count}`;
          this.#expect(STATUS.ok, this.#api.sqlite3_prepare_v2(this.#handle, at, -1, this.#out, this.#out + 4), place);
          const statement = this.#word(0);
          at = this.#word(1);
          // Nothing but a comment compiles to no statement.
          const result = statement === 0 ? undefined : this.#execute(statement, place);
          if (result?.columns.length) results.push(result);
        }
      } catch (error) {
        if (error instanceof Miss) this.#api.sqlite3_free(start);
        throw error;
      }
      this.#api.sqlite3_free(start);
      return results;
    });
  }

  /** The result of the script's last query. */
  query(sql: string, what = "The SQL"): SqlResult {
    const result = this.run(sql, what).at(-1);
    if (!result) throw new Miss(`${what} holds no query`, "contract");
    return result;
  }

  /** The database as a file. */
  serialize(): Uint8Array {
    return this.#metered("The database", () => {
      const start = this.#api.sqlite3_serialize(this.#handle, 0, this.#out, 0);
      const size = this.#word(0);
      if (start === 0 && size !== 0) throw new Miss("The database could not be written out");
      const bytes = this.#heap().slice(start, start + size);
      this.#api.sqlite3_free(start);
      return bytes;
    });
  }

  #load(bytes: Uint8Array): void {
    const start = this.#copyIn(bytes);
    // A file in WAL mode cannot be opened from memory, so its header is set back to a rollback journal.
    if (bytes[18] === 2 && bytes.length >= 20) this.#heap().fill(1, start + 18, start + 20);
    const size = BigInt(bytes.length);
    const status = this.#api.sqlite3_deserialize(this.#handle, 0, start, size, size, FREE_ON_CLOSE_AND_RESIZABLE);
    this.#expect(STATUS.ok, status, "The database");
  }

  #execute(statement: number, place: string): SqlResult {
    const api = this.#api;
    const columns = Array.from({ length: api.sqlite3_column_count(statement) }, (_, at) =>
      this.#text(api.sqlite3_column_name(statement, at)),
    );
    const rows: SqlValue[][] = [];
    const tooMuch = () => new Miss(`${place} returns over ${MAX_RESULT_CELLS} values or ${MAX_RESULT_BYTES} bytes`);
    try {
      this.#room.cells -= columns.length;
      for (const name of columns) this.#room.bytes -= name.length;
      for (;;) {
        if (this.#room.cells < 0 || this.#room.bytes < 0) throw tooMuch();
        const status = api.sqlite3_step(statement);
        if (status !== STATUS.row) {
          this.#expect(STATUS.done, status, place);
          break;
        }
        rows.push(columns.map((_, at) => this.#value(statement, at)));
      }
    } catch (error) {
      if (error instanceof Miss) api.sqlite3_finalize(statement);
      throw error;
    }
    api.sqlite3_finalize(statement);
    return { columns, rows };
  }

  #value(statement: number, column: number): SqlValue {
    const api = this.#api;
    const type = api.sqlite3_column_type(statement, column);
    this.#room.cells--;
    if (type === TYPE.null) return null;
    if (type === TYPE.float) return api.sqlite3_column_double(statement, column);
    if (type === TYPE.integer) {
      const integer = api.sqlite3_column_int64(statement, column);
      return Number.isSafeInteger(Number(integer)) ? Number(integer) : String(integer);
    }
    const start = api.sqlite3_column_blob(statement, column);
    const size = api.sqlite3_column_bytes(statement, column);
    this.#room.bytes -= size;
    // The caller refuses the whole result, so that what is over the limit is never copied.
    if (this.#room.bytes < 0) return null;
    const bytes = this.#heap().subarray(start, start + size);
    return type === TYPE.blob ? `x'${hex.encode(bytes)}'` : decodeText(bytes);
  }

  #metered<Value>(what: string, work: () => Value): Value {
    if (this.#stopped) throw this.#stopped;
    try {
      return work();
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      if (this.#gauge.exceeded === "fuel") this.#stopped = new Miss(`${what} did not finish within the step limit`);
      else if (this.#gauge.exceeded === "depth") this.#stopped = new Miss(`${what} nests too deeply`);
      else this.#stopped = new Miss(`${what} crashed SQLite`);
      throw this.#stopped;
    }
  }

  /** SQLite's own messages come from the same wasm in every runtime, so a reason may quote them. */
  #expect(expected: number, status: number, place: string): void {
    if (status === expected) return;
    if (status === STATUS.outOfMemory) throw outOfMemory(place);
    throw new Miss(`${place}: ${this.#text(this.#api.sqlite3_errmsg(this.#handle)).slice(0, 300)}`);
  }

  /** Growing the memory detaches older views of it. */
  #heap(): Uint8Array {
    return new Uint8Array(this.#memory.buffer);
  }

  #word(index: number): number {
    return new DataView(this.#memory.buffer).getUint32(this.#out + 4 * index, true);
  }

  #text(start: number): string {
    const heap = this.#heap();
    return decodeText(heap.subarray(start, heap.indexOf(0, start)));
  }

  #copyIn(bytes: Uint8Array): number {
    const start = this.#api.sqlite3_malloc(bytes.length + 1);
    if (start === 0) throw outOfMemory("SQLite");
    this.#heap().set(bytes, start);
    this.#heap()[start + bytes.length] = 0;
    return start;
  }
}

const outOfMemory = (what: string): Miss => new Miss(`${what} needs over ${MEMORY_BYTES >> 20} MiB of memory`);

/** The file of the database that a script builds. */
export function buildDatabase(engines: Engines, script: string): Uint8Array {
  const database = new Database(engines);
  database.run(script);
  return database.serialize();
}

export const sqlLiteral = (value: SqlValue): string =>
  typeof value === "string" ? `'${value.replaceAll("'", "''")}'` : String(value ?? "NULL");

/** One statement that inserts the rows, or nothing if there are none. */
export function insertRows(table: string, rows: readonly (readonly SqlValue[])[]): string {
  if (rows.length === 0) return "";
  return `INSERT INTO ${table} VALUES\n${rows.map((row) => `(${row.map(sqlLiteral).join(", ")})`).join(",\n")};\n`;
}
