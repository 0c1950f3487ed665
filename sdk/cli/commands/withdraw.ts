import type { Command } from "commander";
import { performAct } from "../board-action.ts";
import { serverOption } from "../options.ts";

export function addWithdrawCommand(program: Command): void {
  program
    .command("withdraw")
    .description("take one of your runs off a board, for good")
    .argument("<run-id>")
    .addOption(serverOption())
    .option("--reason <text>", "shown in public", "No reason was given")
    .addHelpText("after", "\nThe record of the run stays. If it was graded and could rank, its entry stops ranking.")
    .action((runId: string, { reason }: { reason: string }, command: Command) =>
      performAct(command, { type: "withdraw", runId, reason }),
    );
}
