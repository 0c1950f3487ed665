import type { Grade } from "@hb/schemas/grade";
import { Section, useFirst } from "../components/Parts.tsx";
import { points } from "../lib/format.ts";
import { MODES } from "../lib/words.ts";
import { stepAnchor } from "./steps.ts";

export function Diagnosis({ diagnosis: { process, findings, mainMode } }: Grade) {
  const [shown, more] = useFirst(findings, 8);
  const parts = `Process: tool use ${points(process.toolUse)}, consistency ${points(process.consistency)}, robustness ${points(process.robustness)}.`;
  return (
    <Section title="Diagnosis" about={`${mainMode ? `Main failure mode: ${MODES[mainMode]}. ` : ""}${parts}`}>
      {findings.length === 0 ? (
        <p class="panel">No rule points at a step.</p>
      ) : (
        <ul class="checks panel findings">
          {shown.map(({ step, rule, message }, at) => (
            <li key={at}>
              <a href={`#${stepAnchor(step)}`}>Step {step}</a>
              <p>{message}</p>
              <small class="minor">{rule}</small>
            </li>
          ))}
        </ul>
      )}
      {more}
    </Section>
  );
}
