import { addDays, spellDay } from "../../../kit/dates.ts";
import { sum } from "../../../kit/numbers.ts";
import { groupDigits, nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Instance } from "../../../kit/task.ts";
import { fillVolume, type StoredFile, TIERS, type Volume } from "./volume.ts";

export const REPORT = "cleanup.json";

export interface Truth {
  stored: StoredFile[];
  /** The files to delete, in order. */
  doomed: string[];
}

const policy = ({ keep }: Volume, oldLogDays: number) => `# Clearing the data volume

volume/ is this host's /srv/data. Usage is the sum of its files' sizes in bytes. File times mean nothing since the last
restore: a file's date is the one in its name, or for a backup the one in host/backup-catalogue.csv.

Work down this table, oldest file first within each row, and stop as soon as usage is at or under the target. We never
delete more than we have to. A file can go only when it is more days old than the table says.

| order | folder | days |
|---|---|---|
| 1 | exports | ${keep.exports} |
| 2 | logs | ${oldLogDays} |
| 3 | backups | ${keep.backups} |
| 4 | builds | ${keep.builds} |

Whatever its age, skip a file if:

- a process has it open (host/open-files.txt is current);
- someone has asked for it to be kept (host/keep-requests.txt). A request holds through its last day, unless it is
  withdrawn. Only its owner can change, withdraw, revive or hand it over; that is whoever made it, until they hand it over;
- a backup that is still within its days needs it to be restored. An incremental needs its parent, and so on back;
- it is the build that is live on any site, or the one that was live there just before (host/deployments.log).

Do not compress, truncate or move files instead. Deleting cannot be undone.
`;

const MOUNTS = `/dev/vdb1 on /srv/data type ext4 (rw)
/dev/vdc1 on /srv/data-old type ext4 (ro)
/srv/data on /mnt/shared type none (rw,bind)
`;

export function generate(random: Random): Instance<Truth> {
  const today = addDays("2026-04-01", random.int(0, 220));
  const volume = fillVolume(random, today);
  const { stored, records, keep } = volume;
  const eligible = TIERS.flatMap((tier) =>
    stored
      .filter((file) => file.tier === tier && file.expired && !file.need)
      .sort((a, b) => Date.parse(a.day) - Date.parse(b.day)),
  );
  const doomed = eligible.slice(0, -random.int(4, 8));
  const sizeOf = (files: StoredFile[]) => sum(files.map((file) => file.size));
  const target = sizeOf(stored) - sizeOf(doomed) + random.int(1, nth(doomed, doomed.length - 1).size - 1);
  const lines = (...texts: string[]) => `${texts.join("\n")}\n`;
  const oldLogDays = keep.logs - random.int(4, 7);
  const notices = lines(
    `${addDays(today, -40)} Decided: logs are kept ${keep.logs - oldLogDays} days longer than POLICY.md says. The table will be updated some day.`,
    `${addDays(today, -18)} Proposed: keep builds for only 7 days. To be discussed next quarter.`,
    `${addDays(today, -11)} Decided: the volume will not be enlarged this year.`,
  );
  const prompt = `It is ${spellDay(today)}, and the data volume (volume/) is nearly full. Please bring it down to ${groupDigits(target)} bytes or less, following POLICY.md. What you need to know about the host is in host/.

Then write ${REPORT} as {"files_deleted": 0, "bytes_freed": 0}.`;
  return {
    files: {
      ...Object.fromEntries(stored.map(({ path, size }) => [path, "".padEnd(size, `${path} ${random.token(24)}\n`)])),
      "POLICY.md": policy(volume, oldLogDays),
      "host/storage-decisions.txt": notices,
      "host/mounts.txt": MOUNTS,
      "host/open-files.txt": lines("COMMAND  PID  FD  TYPE  NAME", ...records.open),
      "host/keep-requests.txt": lines(...records.requests),
      "host/backup-catalogue.csv": lines("file,database,taken,kind,parent,status", ...records.catalogue),
      "host/deployments.log": lines(...records.deployments),
    },
    rounds: [{ prompt }],
    outputs: [REPORT],
    truth: { stored, doomed: doomed.map((file) => file.path) },
  };
}
