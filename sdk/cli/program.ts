import { Command } from "commander";
import { sdkVersion } from "../installation.ts";
import { addAdminCommand } from "./commands/admin.ts";
import { addCompareCommand } from "./commands/compare.ts";
import { addDiagnoseCommand } from "./commands/diagnose.ts";
import { addKeyCommand } from "./commands/key.ts";
import { addReportCommand } from "./commands/report.ts";
import { addSubmitCommand } from "./commands/submit.ts";
import { addTasksCommand } from "./commands/tasks.ts";
import { addVerifyCommand } from "./commands/verify.ts";
import { addWithdrawCommand } from "./commands/withdraw.ts";

/** Each adds its command, and imports what does the work only in its action, so that `--help` is quick. */
const COMMANDS: ((program: Command) => void)[] = [
  addTasksCommand,
  addReportCommand,
  addCompareCommand,
  addDiagnoseCommand,
  addSubmitCommand,
  addVerifyCommand,
  addKeyCommand,
  addWithdrawCommand,
  addAdminCommand,
];

export function createProgram(): Command {
  const program = new Command("hb-submit")
    .description("Run the Harness Board tasks with any harness and model, sign the results and submit them.")
    .version(sdkVersion())
    .option("--json", "print one JSON value on stdout, and ask no questions")
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Add --help to see the options.")
    .exitOverride();
  for (const add of COMMANDS) add(program);
  return program;
}
