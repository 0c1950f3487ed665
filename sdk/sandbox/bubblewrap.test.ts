import { execFileSync } from "node:child_process";
import { closeSync, mkdirSync, openSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { findSandbox, sandboxNamed } from "./choose.ts";
import { runInCell } from "./run.ts";
import type { Sandbox } from "./sandbox.ts";
import { withScratchFolders } from "./scratch.ts";

describe.runIf(process.platform === "linux")("bubblewrap", () => {
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = await sandboxNamed("bubblewrap");
  });
  afterEach(() => vi.unstubAllEnvs());

  const withCell = (options, use) =>
    withScratchFolders(async (folders) => {
      const cell = await sandbox.open({ folders, mounts: [], hidden: [], env: {}, servers: {}, ...options });
      const sh = async (script) => (await runInCell(cell, ["sh", "-c", script])).stdout;
      return use(sh, cell, folders).finally(() => cell.close());
    });
  const saying = (text) => ({ servers: { proxy: (_request, response) => response.end(text) } });

  test("the agent has no capabilities, no network but loopback, and none of /etc's secrets", () =>
    withCell({}, async (sh) => {
      expect(await sh("grep CapEff /proc/self/status")).toMatch(/\s0+\n$/);
      expect(await sh("id -u")).not.toBe("0\n");
      expect(await sh("cat /proc/net/route | wc -l")).toMatch(/^[01]\n$/);
      expect(await sh("ls /etc")).not.toMatch(/shadow|ssh/);
    }));

  test("outlives an agent that ends or stops every process that it sees", () =>
    withCell({}, async (sh, cell) => {
      // Never send these signals from anywhere but a namespace of the cell's own.
      expect(await sh("cat /proc/1/cmdline")).toContain("until cat");
      expect(await sh("kill -9 -1; kill -9 1; echo alive")).toBe("alive\n");
      const stopped = cell.spawn(["sh", "-c", "echo stopping; kill -STOP $$"]);
      await new Promise((resolve) => stopped.stdout.once("data", resolve));
      await cell.endProcesses();
      expect(await stopped.exited).toBe(137);
      expect(await sh("echo again")).toBe("again\n");
    }));

  test("cells at the same time have networks of their own, and a later cell serves only its own listeners", async () => {
    await withCell(saying("first"), (inFirst, first) =>
      withCell(saying("second"), async (inSecond, second) => {
        expect(await inSecond(`curl -s ${first.origins.proxy}`)).not.toBe("first");
        expect(await inSecond(`curl -s ${second.origins.proxy}`)).toBe("second");
        expect(await inFirst(`curl -s ${first.origins.proxy}`)).toBe("first");
      }),
    );
    await withCell(saying("third"), async (sh, cell) =>
      expect(await sh(`curl -s ${cell.origins.proxy}`)).toBe("third"),
    );
  });

  test("a mount under /tmp is still there after the agent tries to move it", () =>
    withScratchFolders(async (_folders, root) => {
      mkdirSync(join(root, "tools"));
      writeFileSync(join(root, "tools/file"), "mounted");
      await withCell({ mounts: [join(root, "tools")] }, async (sh, cell, folders) => {
        await sh(`mv ${root} /tmp/moved`);
        await cell.endProcesses();
        expect(await sh(`cat ${root}/tools/file`)).toBe("mounted");
        expect(readdirSync(folders.temp)).not.toContain("moved");
      });
    }));

  test("a file that the SDK's parent left open does not get in", () =>
    withScratchFolders(async (folders, root) => {
      writeFileSync(join(root, "secret"), "leaked");
      const descriptor = openSync(join(root, "secret"), "r");
      const program = `
        const { sandboxNamed } = await import(${JSON.stringify(new URL("./choose.ts", import.meta.url))});
        const options = { folders: ${JSON.stringify(folders)}, mounts: [], hidden: [], env: {}, servers: {} };
        const cell = await (await sandboxNamed("bubblewrap")).open(options);
        const child = cell.spawn(["sh", "-c", "cat /dev/fd/40 /proc/1/fd/40; echo ran"]);
        for await (const chunk of child.stdout) process.stdout.write(chunk);
        await cell.close();`;
      const stdio = ["ignore", "pipe", ...Array(38).fill("ignore"), descriptor];
      expect(String(execFileSync(process.execPath, ["--input-type=module", "-e", program], { stdio }))).toBe("ran\n");
      closeSync(descriptor);
    }));

  test.each([
    ["/", "the sandbox has its own"],
    ["/tmp", "the sandbox has its own /tmp"],
    ["/no/such/folder", "no such file or folder"],
  ])("refuses to mount %s", async (path, message) => {
    await expect(withCell({ mounts: [path] }, async () => {})).rejects.toThrow(message);
  });

  test("says what to install when it is missing", async () => {
    vi.stubEnv("PATH", "/no/such/folder");
    expect(await findSandbox()).toEqual({ unavailable: expect.stringContaining("Install the package bubblewrap") });
  });
});

test("a wrong name lists the right ones", async () => {
  await expect(sandboxNamed("constructor")).rejects.toThrow("Choose from: bubblewrap, sandbox-runtime, none");
});
