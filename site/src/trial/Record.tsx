import type { Trial } from "@hb/schemas/api/runs";
import type { ServiceCall } from "@hb/schemas/attempt";
import { Folded } from "../components/Folded.tsx";
import { Disclosure, Section } from "../components/Parts.tsx";
import { bytes, counted, moment, points } from "../lib/format.ts";
import { apiUrl, trialRoute } from "../lib/links.ts";

const callText = ({ method, target, body }: ServiceCall): string => `${method} ${target} ${body}`;

export function Record({ trial }: { trial: Trial }) {
  const { prompts, record, history, archives, hasTrajectory, removed } = trial;
  const route = trialRoute(trial.runId, trial);
  const calls = record?.calls ?? [];
  const verdicts = history.map(
    ({ gradedAt, validator, score }) => `${moment(gradedAt)}  validator ${validator}  ${points(score)}`,
  );
  const texts = [
    ...prompts.map((text, at) => ({
      title: prompts.length > 1 ? `The prompt of round ${at + 1}` : "The prompt",
      text,
    })),
    { title: `${counted(calls.length, "call")} to the task's service`, text: calls.map(callText).join("\n") },
    { title: `${counted(history.length, "verdict")} so far`, text: verdicts.join("\n") },
    { title: "Digests", text: archives.map(({ attempt, sha256 }) => `Attempt ${attempt}  ${sha256}`).join("\n") },
  ].filter(({ text }) => text !== "");
  return (
    <Section title="Record">
      <div class="stack">
        {texts.map(({ title, text }) => (
          <Disclosure key={title} summary={<span class="tags">{title}</span>}>
            {() => <Folded text={text} lines={80} />}
          </Disclosure>
        ))}
      </div>
      <p class="actions">
        {hasTrajectory && (
          <a class="button" href={apiUrl(`${route}/trajectory`)}>
            Trajectory (ATIF)
          </a>
        )}
        {!removed &&
          archives.map(({ attempt, size }) => (
            <a key={attempt} class="button" href={apiUrl(`${route}/attempts/${attempt}`)}>
              Archive of attempt {attempt} ({bytes(size)})
            </a>
          ))}
      </p>
    </Section>
  );
}
