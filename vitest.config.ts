import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{schemas,tasks,sdk,worker,site,scripts,test}/**/*.test.ts"],
    exclude: ["**/node_modules/**", "**/dist/**"],
    // Tests start real processes, so the limits only catch hangs.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
    maxConcurrency: 2,
  },
});
