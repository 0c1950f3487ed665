import { defineTask } from "@hb/tasks/kit/task";

/** Words that can only reach the model by the way that each stands for. */
export const MARKS = { firstPrompt: "walnut-compass", toolResult: "harbour-lantern", secondPrompt: "meadow-anvil" };
export const COPIES = ["first.txt", "second.txt"];

const steps = () => [["cat note.txt", "cp note.txt first.txt"], ["cp first.txt second.txt"]];

/** Two rounds that use every part of a harness's wiring. It is in no suite, and nothing grades it. */
export const probe = defineTask({
  id: "doctor-probe",
  revision: 1,
  category: "autonomy",
  layer: "context",
  difficulty: "easy",
  description: "Copy a note twice",
  collect: COPIES,
  generate: () => ({
    files: { "note.txt": `${MARKS.toolResult}\n` },
    // A prompt that looks like an option, with characters that a shell would take for its own.
    rounds: [
      { prompt: `- Job ${MARKS.firstPrompt}: read "note.txt" (it's $0 work), and copy it to first.txt.` },
      { prompt: `Job ${MARKS.secondPrompt}: copy it once more, to second.txt.` },
    ],
    outputs: COPIES,
    truth: null,
  }),
  validator: { version: 1, checks: {} },
  solutions: { reference: steps, alternative: steps, mistakes: {} },
});
