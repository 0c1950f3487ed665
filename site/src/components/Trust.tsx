import type { Submitter, Trust } from "@hb/schemas/submitter";
import { NOT_PROVED, SCRIPTED, submitterName, TRUST } from "../lib/words.ts";

const PIPS: Record<Trust, string> = { regraded: "●○○", identified: "●●○", official: "●●●" };

export function TrustLevel({ trust }: { trust: Trust }) {
  return (
    <span class="trust" title={`${TRUST[trust]}. ${NOT_PROVED}`}>
      <span aria-hidden="true">{PIPS[trust]}</span> {trust}
    </span>
  );
}

export function NotProved() {
  return (
    <p class="note">
      {NOT_PROVED} <a href="/method/#trust">About trust</a>
    </p>
  );
}

export function SubmittedBy({ submitter }: { submitter: Submitter }) {
  return (
    <>
      <p>
        Submitted by <bdi>{submitterName(submitter)}</bdi> <TrustLevel trust={submitter.trust} />
      </p>
      <NotProved />
    </>
  );
}

export const ScriptedTag = () => (
  <span class="tag caution" title={SCRIPTED}>
    scripted
  </span>
);
