import { type Attempt, packAttempt } from "@hb/schemas/attempt";
import { LIMITS } from "@hb/schemas/limits";

/** Packs an attempt within the board's limit. The trajectory gives way, since no score rests on it. */
export function packWithinLimit(
  attempt: Omit<Attempt, "trajectory">,
  trajectoryWithin: (maxBytes: number) => Uint8Array | null,
): Uint8Array {
  let trajectory = trajectoryWithin(LIMITS.trajectoryBytes);
  for (;;) {
    const archive = packAttempt({ ...attempt, trajectory });
    if (archive.length <= LIMITS.attemptBytes || !trajectory) return archive;
    const shorter = trajectoryWithin(Math.floor(trajectory.length / 2));
    trajectory = shorter && shorter.length < trajectory.length ? shorter : null;
  }
}
