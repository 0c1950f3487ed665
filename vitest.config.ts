import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** The table of all tasks takes longest by far, and would otherwise be left to run alone at the end. */
class TaskTableFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isTable = (file: TestSpecification) => Number(file.moduleId.endsWith("suite/standard.test.ts"));
    return (await super.sort(files)).sort((a, b) => isTable(b) - isTable(a));
  }
}

export default defineConfig({
  test: {
    include: ["{schemas,tasks,sdk,worker,site,scripts,test}/**/*.test.ts"],
    exclude: ["**/node_modules/**", "**/dist/**"],
    // Tests start real processes, so the limits only catch hangs.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
    maxConcurrency: 2,
    sequence: { sequencer: TaskTableFirst },
  },
});
