import type { Estimate } from "@hb/schemas/figures";
import { points, range } from "../lib/format.ts";

const at = (share: number): string => `${(share * 100).toFixed(1)}%`;

/** A value and its interval on the scale from 0 to 100. It is drawn with attributes, since the policy allows no style. */
export function Whisker({ value, low, high }: Estimate) {
  return (
    <svg class="whisker" aria-hidden="true">
      <line class="track" x1="0" x2="100%" y1="50%" y2="50%" />
      {low !== null && high !== null && <line class="interval" x1={at(low)} x2={at(high)} y1="50%" y2="50%" />}
      <circle cx={at(value)} cy="50%" r="4.5" />
    </svg>
  );
}

export function Score({ estimate }: { estimate: Estimate }) {
  const { value, low, high } = estimate;
  return (
    <div class="score">
      <b>{points(value)}</b>
      <Whisker {...estimate} />
      {low !== null && <small title="95% interval">{`${points(low)}–${points(high)}`}</small>}
    </div>
  );
}

export function BigScore({ estimate, note }: { estimate: Estimate; note?: string }) {
  return (
    <div class="big-score">
      <span class="eyebrow">Score</span>
      <b>{points(estimate.value)}</b>
      <Whisker {...estimate} />
      <small>
        {note ?? (estimate.low === null ? "Too few tasks for an interval" : `95% interval: ${range(estimate)}`)}
      </small>
    </div>
  );
}

export function Bar({ share }: { share: number }) {
  return (
    <svg class="bar" aria-hidden="true">
      <rect width={at(share)} height="100%" rx="2" />
    </svg>
  );
}

const MARKS = { pass: ["✓", "Passed"], part: ["½", "Partly passed"], fail: ["✕", "Failed"] } as const;

export const resultOf = (credit: number): keyof typeof MARKS => (credit === 1 ? "pass" : credit > 0 ? "part" : "fail");

export function Mark({ credit }: { credit: number }) {
  const result = resultOf(credit);
  const [sign, label] = MARKS[result];
  return (
    <span class={`mark ${result}`} role="img" aria-label={label}>
      {sign}
    </span>
  );
}
