import type { Command } from "commander";
import { printResult } from "../output.ts";

export function addDiagnoseCommand(program: Command): void {
  program
    .command("diagnose")
    .description("score the process of any ATIF trajectory, and name the steps that went wrong")
    .argument("<file>", "an ATIF file, or a trial's .zip from a run folder")
    .action(async (file: string, _flags, command: Command) => {
      const { diagnoseFile, diagnosisText } = await import("../../analysis/diagnose.ts");
      printResult(command, await diagnoseFile(file), diagnosisText);
    });
}
