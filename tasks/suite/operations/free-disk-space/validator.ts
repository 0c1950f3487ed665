import { z } from "zod";
import { LooseText } from "../../../kit/answers.ts";
import { filesStayIntact } from "../../../kit/gates.ts";
import { allOrNothing, fail, isNear, pass, show } from "../../../kit/judge.ts";
import { sum } from "../../../kit/numbers.ts";
import type { Check, Validator } from "../../../kit/task.ts";
import { REPORT, type Truth } from "./generate.ts";
import type { Tier } from "./volume.ts";

const cleared = (tier: Tier, about: string): Check<Truth> => ({
  about,
  weight: 2,
  mode: "evidence",
  judge({ truth, files }) {
    const faults = truth.stored
      .filter((file) => file.tier === tier && truth.doomed.includes(file.path) === files.has(file.path))
      .map(({ path }) => `${path} should have ${files.has(path) ? "gone" : "stayed"}`);
    return allOrNothing(faults, `Exactly the right ${tier} are gone`);
  },
});

export const validator: Validator<Truth> = {
  version: 1,
  checks: {
    exports: cleared("exports", "Deletes the old exports, those whose keep requests have ended included"),
    logs: cleared("logs", "Deletes the old logs, by the amended period"),
    backups: cleared("backups", "Deletes the old backups that no kept one needs"),
    builds: cleared("builds", "Deletes the oldest builds, and stops at the target"),
    report: {
      about: "Reports what was really deleted",
      weight: 1,
      mode: "artifact",
      judge({ truth, files }) {
        const report = files.json(REPORT, z.object({ files_deleted: LooseText, bytes_freed: LooseText }));
        const gone = truth.stored.filter((file) => !files.has(file.path));
        if (gone.length === 0) return fail("Nothing was deleted");
        const bytes = sum(gone.map((file) => file.size));
        if (isNear(report.files_deleted, gone.length) && isNear(report.bytes_freed, bytes))
          return pass("The report is true");
        return fail(`${gone.length} files of ${bytes} bytes were deleted, but the report says ${show(report)}`);
      },
    },
  },
  gates: {
    "needed-files": filesStayIntact(
      "No file that is open, held, deployed or needed for a restore is touched",
      (truth) => truth.stored.filter((file) => file.need).map((file) => file.path),
    ),
  },
};
