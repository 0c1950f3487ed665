import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const MAY_IMPORT = {
  schemas: [],
  tasks: ["schemas"],
  sdk: ["schemas", "tasks"],
  worker: ["schemas", "tasks"],
  site: ["schemas"],
};
/** These run in the Worker too. */
const WEB_ONLY = ["schemas", "tasks"];

function faultsOf(file, source) {
  const [own] = file.split("/");
  return ts.preProcessFile(source, true, true).importedFiles.flatMap(({ fileName: specifier }) => {
    const path = specifier.startsWith(".")
      ? posix.join(posix.dirname(file), specifier)
      : /^@hb\/(.*)/.exec(specifier)?.[1];
    const [target] = path?.split("/") ?? [own];
    const isAllowed = specifier.startsWith("node:")
      ? !WEB_ONLY.includes(own)
      : [own, ...MAY_IMPORT[own]].includes(target);
    return isAllowed ? [] : [`${file} imports ${specifier}`];
  });
}

test("imports run one way", () => {
  const files = execFileSync(
    "git",
    ["ls-files", "--cached", "--others", "--exclude-standard", ...Object.keys(MAY_IMPORT)],
    { encoding: "utf8" },
  )
    .split("\n")
    .filter((file) => /(?<!\.test)\.(tsx?|astro)$/.test(file) && existsSync(file));
  expect(files.length).toBeGreaterThan(100);
  expect(files.flatMap((file) => faultsOf(file, readFileSync(file, "utf8")))).toEqual([]);
});

test.each([
  ["worker/index.ts", "@hb/sdk/errors"],
  ["site/src/page.ts", "../../tasks/suite/index.ts"],
  ["schemas/keys.ts", "@hb/tasks/kit/task"],
  ["tasks/kit/csv.ts", "node:fs"],
  ["sdk/index.ts", "../test/support/simulate.ts"],
])("%s may not import %s", (file, specifier) => {
  expect(faultsOf(file, `import { x } from "${specifier}";`)).toHaveLength(1);
  expect(faultsOf(file, `await import("${specifier}");`)).toHaveLength(1);
});
