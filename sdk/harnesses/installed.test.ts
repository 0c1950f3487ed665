import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { testFolder } from "../../test/support/rounds.ts";
import { findProgram, mountsFor } from "./installed.ts";
import { recordedVersion } from "./version.ts";

afterEach(() => vi.unstubAllEnvs());

/** Makes a home of executable files, in which `~` stands for it. A value that starts with `->` is a link. */
function homeOf(files) {
  const home = testFolder();
  vi.stubEnv("HOME", home);
  for (const [path, template] of Object.entries(files)) {
    const content = template.replaceAll("~", home);
    mkdirSync(dirname(join(home, path)), { recursive: true });
    if (content.startsWith("->")) symlinkSync(content.slice(2), join(home, path));
    else writeFileSync(join(home, path), content, { mode: 0o755 });
  }
  return home;
}

const PYTHON = { "python/bin/python3.12": "", "python/lib/os.py": "", "python/etc/pip.conf": "" };
const VENV = {
  ...PYTHON,
  "venv/pyvenv.cfg": "",
  "venv/bin/python": "->~/python/bin/python3.12",
  "venv/bin/a": "#!~/venv/bin/python",
};
const VENV_MOUNTS = ["venv", "python/bin/python3.12", "python/bin", "python/lib"];

test.each([
  [
    "npm",
    { "bin/a": "->../lib/node_modules/a/cli.js", "lib/node_modules/a/cli.js": "#!/usr/bin/env node" },
    ["lib/node_modules"],
  ],
  [
    "pnpm",
    { "bin/a": '#!/bin/sh\n  exec node "$basedir/../g/node_modules/a/cli.js" "$@"', "g/node_modules/a/cli.js": "" },
    ["g/node_modules"],
  ],
  ["pipx", { ...VENV, "bin/a": "->~/venv/bin/a" }, VENV_MOUNTS],
  ["a launcher", { ...VENV, "bin/a": '#!/usr/bin/env bash\nexec "~/venv/bin/a" "$@"' }, VENV_MOUNTS],
  ["an interpreter in ~/bin", { "bin/a": "#!~/bin/python3", "bin/python3": "", "lib/private": "" }, ["bin/python3"]],
])("shows no more than a program from %s needs", async (_name, files, expected) => {
  const home = homeOf(files);
  expect(await mountsFor(join(home, "bin/a"))).toEqual(["bin/a", ...expected].map((path) => join(home, path)));
});

test("a version manager is asked what its shim stands for", async () => {
  const home = homeOf({ ".pyenv/shims/a": "", "bin/pyenv": '#!/bin/sh\n[ "$1" = which ] && echo ~/real/$2' });
  vi.stubEnv("PATH", `${home}/.pyenv/shims:${home}/bin`);
  expect(await findProgram("a")).toBe(join(home, "real/a"));
});

test("reads the version that npm or pip recorded, for that package only", () => {
  const home = homeOf({
    "node_modules/@org/a/package.json": '{"version": "1.2.3"}',
    "venv/lib/python3.12/site-packages/my_agent-0.4.0.dist-info/METADATA": "",
  });
  expect(recordedVersion(join(home, "node_modules/@org/a/bin/a.js"), "@org/a")).toBe("1.2.3");
  expect(recordedVersion(join(home, "venv/bin/a"), "my-agent")).toBe("0.4.0");
  expect(recordedVersion(join(home, "venv/bin/a"), "my")).toBeUndefined();
});
