import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Miss } from "./miss.ts";
import { sqlService } from "./sql-service.ts";
import { buildDatabase, Database, insertRows } from "./sqlite.ts";

const sqlite = new WebAssembly.Module(readFileSync(new URL("../engines/dist/sqlite.wasm", import.meta.url)));
const engines = { sqlite };
const ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";

describe("Database", () => {
  test("runs every statement, with semicolons in strings, comments and triggers", () => {
    const results = new Database(engines).run(`
      CREATE TABLE t (a); CREATE TABLE log (a); -- a; comment
      CREATE TRIGGER copy AFTER INSERT ON t BEGIN INSERT INTO log VALUES (new.a); END;
      ${insertRows("t", [["it's; Zoë"], [null]])}
      SELECT a FROM log; SELECT 1.5 AS x, 9007199254740993, x'00ff', '' /* end */; -- nothing`);
    expect(results.map((result) => result.rows)).toEqual([
      [["it's; Zoë"], [null]],
      [[1.5, "9007199254740993", "x'00ff'", ""]],
    ]);
    expect(results[0].columns).toEqual(["a"]);
  });

  test("opens what it wrote, in WAL mode too, and lets it grow", () => {
    const bytes = buildDatabase(engines, "CREATE TABLE t (a); INSERT INTO t VALUES (1)").fill(2, 18, 20);
    const database = new Database(engines, { bytes });
    expect(database.query("INSERT INTO t VALUES (zeroblob(99999)); SELECT count(*) FROM t").rows).toEqual([[2]]);
  });

  test("has a stopped clock, UTC and the same random numbers and fuel every time", () => {
    const [first, second] = [new Database(engines), new Database(engines)];
    expect(first.query("SELECT random()")).toEqual(second.query("SELECT random()"));
    expect(first.fuelUsed).toBe(second.fuelUsed);
    expect(first.query("SELECT datetime('now'), datetime('2026-07-01 12:34:56', 'localtime')").rows).toEqual([
      ["2026-01-01 00:00:00", "2026-07-01 12:34:56"],
    ]);
  });

  test("names the statement that failed, and works afterwards", () => {
    const database = new Database(engines);
    expect(() => database.run("SELECT 1; SELECT * FROM absent", "a.sql")).toThrow(
      "a.sql, statement 2: no such table: absent",
    );
    expect(database.query("SELECT 2").rows).toEqual([[2]]);
  });

  test.each([
    ["an endless query", `${ENDLESS} SELECT count(*) FROM n`, /step limit/],
    ["endless rows", `${ENDLESS} SELECT i, i, i, i, i, i, i, i FROM n`, /returns over/],
    ["a long value", "SELECT zeroblob(5000000)", /returns over/],
    ["a huge value", "SELECT length(randomblob(40000000))", /32 MiB/],
    ["a deep expression", `SELECT a${" + a".repeat(995)} FROM (SELECT 1 AS a)`, /nests too deeply/],
    ["a file", "ATTACH 'other.db' AS other", /statement 1/],
    ["a NUL", "SELECT 1;\0 SELECT 2", /NUL/],
  ])("refuses %s", (_, sql, reason) => {
    const run = () => new Database(engines, { fuel: 20_000_000 }).run(sql);
    expect(run).toThrow(expect.objectContaining({ name: "Miss", message: expect.stringMatching(reason) }));
  });

  test("refuses bytes that are no database", () => {
    const database = new Database(engines, { bytes: new Uint8Array(2000).fill(7) });
    expect(() => database.run("SELECT * FROM sqlite_schema")).toThrow(Miss);
  });
});

describe("sqlService", () => {
  const post = (service, state, body) => service.handle(state, { method: "POST", path: "/sql", body });

  test("starts each request from the same database", () => {
    const service = sqlService(() => "CREATE TABLE t (a); INSERT INTO t VALUES (1)");
    const state = service.start({}, engines);
    expect(post(service, state, "DROP TABLE t").status).toBe(200);
    expect(JSON.parse(post(service, state, "SELECT a FROM t").body)).toEqual({
      results: [{ columns: ["a"], rows: [[1]] }],
    });
    expect(post(service, state, "SELEKT").status).toBe(400);
  });

  test("runs nothing until a response is read", () => {
    let builds = 0;
    const service = sqlService(() => `CREATE TABLE t${++builds} (a)`);
    const response = post(service, service.start({}, engines), "SELECT 1");
    expect(builds).toBe(0);
    expect([response.status, builds]).toEqual([200, 1]);
  });
});
