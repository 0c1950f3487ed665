import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openSession, testFolder } from "../../test/support/rounds.ts";
import { findHarness } from "./registry.ts";
import { nest } from "./settings.ts";

function configFile(source) {
  const path = join(testFolder(), "hb.config.mjs");
  writeFileSync(path, source);
  return path;
}

test.each([
  ["toString", {}, /no harness "toString". Choose from: basic, nanobot, .*, command, acp/],
  ["command", {}, "needs --command"],
  ["acp", { command: " " }, "needs --command"],
  ["pi", { command: "mine" }, "go with --harness command or acp"],
  ["pi", { version: "2" }, "go with --harness command or acp"],
  ["pi", { settings: { "a..b": 1 } }, "single dots"],
  ["pi", { settings: { a: 1, "a.b": 2 } }, "one lies inside the other"],
  ["codex", { settings: { features: true } }, "clashes with features.plugins"],
  ["pi", { settings: { tools: "[bash]" } }, "is not JSON"],
  ["mine", { configFile: "/no/such/config.mjs" }, "Cannot load /no/such/config.mjs"],
])("refuses %s with %j", async (name, request, message) => {
  await expect(findHarness(name, { settings: {}, ...request })).rejects.toThrow(message);
});

test("dotted settings nest, lists are read, and no name is special", () => {
  const nested = nest({ "a.b": 1, "a.c": '["x"]', "hb.note": "left out", "__proto__.polluted": true });
  expect(JSON.stringify(nested)).toBe('{"a":{"b":1,"c":["x"]},"__proto__":{"polluted":true}}');
  expect({}.polluted).toBeUndefined();
});

test("a config file defines harnesses, with mounts beside it and settings that the user overrides", async () => {
  const path = configFile(`export default [{ name: "other", command: "false" }, {
    name: "mine", version: "2.0", mounts: ["."], env: { HERE: import.meta.dirname }, settings: { depth: 1, style: "plain" },
    command: 'echo "$HB_SETTINGS" $(ls "$HERE") > seen',
  }];`);
  const settings = { depth: 3 };
  const { play, folders, installation } = await openSession(await findHarness("mine", { settings, configFile: path }), {
    settings,
  });
  await play("Go");
  expect(installation.version).toBe("2.0");
  expect(readFileSync(join(folders.workspace, "seen"), "utf8")).toBe('{"depth":3,"style":"plain"} hb.config.mjs\n');
});

test.each([
  ["export const harness = {};", "is not a harness"],
  ['export default { name: "mine" };', "either `command` or `runRound`"],
  ['export default { name: "mine", command: "x", verison: "1" };', "verison"],
  ['export default { name: "yours", command: "x" };', "Choose from: yours, basic"],
])("explains the config file %s", async (source, message) => {
  await expect(findHarness("mine", { settings: {}, configFile: configFile(source) })).rejects.toThrow(message);
});
