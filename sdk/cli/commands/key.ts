import type { Standing } from "@hb/schemas/api/board";
import type { Command } from "commander";
import { connect, performAct, printActResult } from "../board-action.ts";
import { serverOption } from "../options.ts";
import { columns, printResult } from "../output.ts";

function standingRows({ submitter, banned, awaitsApproval, keys, remaining }: Standing): string[][] {
  return [
    ["Submitter", [submitter.id, submitter.name, submitter.repository].filter(Boolean).join("  ")],
    ["Trust", `${submitter.trust}${banned ? ", banned" : ""}${awaitsApproval ? ", awaits approval" : ""}`],
    ["Runs left today", String(remaining?.runs ?? "no limit")],
    ...keys.map(({ key, revokedAt }) => [revokedAt ? "Revoked key" : "Key", key]),
  ];
}

async function showKey({ server }: { server?: string }, command: Command): Promise<void> {
  const { keyPath, loadKey } = await import("../../client/keys.ts");
  const { publicKey } = await loadKey();
  const standing = server ? await (await connect(command)).client.standing(publicKey) : null;
  printResult(command, { publicKey, path: keyPath(), standing }, ({ path }) =>
    columns([["Public key", publicKey], ["File", path], ...(standing ? standingRows(standing) : [])]),
  );
}

export function addKeyCommand(program: Command): void {
  const key = program
    .command("key")
    .description("show your public key and, with --server, your standing on a board")
    .addOption(serverOption())
    .action(showKey);

  key
    .command("name")
    .description("set the name that the board shows for you")
    .argument("<name>")
    .action((name: string, _flags, command: Command) => performAct(command, { type: "set_name", name }));

  key
    .command("apply")
    .description("ask the operator to approve you as an identified submitter")
    .argument("<note>", "who you are and how to check that; only the operator reads it")
    .action((note: string, _flags, command: Command) => performAct(command, { type: "apply", note }));

  key
    .command("link")
    .description("in GitHub Actions, tie your key to the repository")
    .action(async (_flags, command: Command) => {
      const { linkGithub } = await import("../../client/identity.ts");
      const { client, key } = await connect(command);
      printActResult(command, await linkGithub(client, key));
    });

  key
    .command("add")
    .description("let another key of yours act as the same submitter, such as a spare")
    .argument("<file>", "its key file, which is made if there is none")
    .action(async (file: string, _flags, command: Command) => {
      const { addKey } = await import("../../client/identity.ts");
      const { loadKey } = await import("../../client/keys.ts");
      const { client, key } = await connect(command);
      printActResult(command, await addKey(client, key, await loadKey(file), false));
    });

  key
    .command("rotate")
    .description("replace your key, and keep your entries and your trust")
    .action(async (_flags, command: Command) => {
      const { rotateKey } = await import("../../client/identity.ts");
      printActResult(command, await rotateKey((await connect(command)).client));
    });

  key
    .command("revoke")
    .description("stop one of your keys from signing anything more")
    .argument("<public-key>")
    .action((key: string, _flags, command: Command) => performAct(command, { type: "revoke_key", key }));
}
