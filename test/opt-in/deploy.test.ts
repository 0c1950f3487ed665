import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { keyPath, loadKey } from "../../sdk/client/keys.ts";
import { packagePath } from "../../sdk/installation.ts";
import { readSettings } from "../../worker/settings.ts";
import { newUser } from "../support/cli.ts";
import { startAccount } from "../support/cloudflare.ts";

test.runIf(process.env.HB_DEPLOY)(
  "the real wrangler deploys to a stand-in account, and again with the same key",
  { timeout: 900_000 },
  async () => {
    const account = await startAccount();
    onTestFinished(account.stop);
    const quiet = Object.entries(process.env).filter(([name]) =>
      /^(WRANGLER_(SEND|HIDE)|ASTRO_|CLOUDFLARE_CF_)/.test(name),
    );
    const deploy = ({ env }, ...args) =>
      promisify(execFile)(process.execPath, [packagePath("scripts/deploy.ts"), ...args], { env });
    const [operator, colleague] = [1, 2].map(() => newUser({ ...Object.fromEntries(quiet), ...account.variables }));

    await expect(deploy(operator)).rejects.toThrow("--contact");
    const { stdout } = await deploy(operator, "--contact", "takedown@example.org");
    expect(stdout).toContain("https://harness-board.example.workers.dev");
    expect(account.db.prepare("select count(*) as n from runs").get().n).toBe(0);
    const variables = Object.fromEntries(account.uploads[0].map(({ name, text, json }) => [name, text ?? json]));
    expect(readSettings(variables)).toMatchObject({
      ENVIRONMENT: "production",
      CONTACT: "takedown@example.org",
      OPERATOR_KEYS: [(await loadKey(keyPath(operator.env.HB_HOME))).publicKey],
      key: await loadKey(operator.path("hb/board-key.json")),
    });

    const secrets = new Map(account.secrets);
    await deploy(colleague);
    expect(account.uploads).toHaveLength(2);
    expect(account.secrets).toEqual(secrets);
    expect(account.created).toEqual(["database", "bucket", "queue"]);
    expect(account.unknown).toEqual([]);
  },
);
