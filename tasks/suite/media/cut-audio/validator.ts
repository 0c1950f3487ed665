import { tally } from "../../../kit/judge.ts";
import { faultOrMiss } from "../../../kit/miss.ts";
import type { Check, Trial, Validator } from "../../../kit/task.ts";
import { readWav } from "../../../kit/wav.ts";
import type { Chime, Truth } from "./generate.ts";
import { mix, PER_MS, RATE } from "./mix.ts";

/** Room for rounding, and for a fade that is counted from one sample earlier or later. */
const ROUNDING = 4 / 32768;
const FADE_STEPS = 1.5;

function chimeFault({ files, truth }: Trial<Truth>, { path, clips }: Chime): string | null {
  const { rate, encoding, channels } = readWav(files, path);
  const [found = new Float64Array()] = channels;
  if (rate !== RATE || encoding !== "pcm16" || channels.length > 1)
    return `${path} is ${rate} Hz ${encoding} in ${channels.length} channels`;
  const wanted = mix(clips, truth.fadeMs);
  if (found.length !== wanted.length) return `${path} has ${found.length} samples, not ${wanted.length}`;
  const loudest = 10 ** (Math.max(...clips.map(({ peakDb }) => peakDb)) / 20);
  const tolerance = ROUNDING + (FADE_STEPS * loudest) / (truth.fadeMs * PER_MS);
  const wrong = wanted.findIndex((sample, at) => Math.abs(sample - (found[at] ?? 0)) > tolerance);
  return wrong < 0
    ? null
    : `${path}: expected ${wanted[wrong]?.toFixed(3)} at sample ${wrong}, found ${found[wrong]?.toFixed(3)}`;
}

const chimeCheck = (about: string, weight: number, group: Chime["group"]): Check<Truth> => ({
  about,
  weight,
  mode: "evidence",
  judge(trial) {
    const chimes = trial.truth.chimes.filter((chime) => chime.group === group);
    const judgement = tally(
      chimes.length,
      chimes.flatMap((chime) => faultOrMiss(() => chimeFault(trial, chime)) ?? []),
      "chimes",
    );
    return chimes.some(({ path }) => trial.files.has(path)) ? judgement : { ...judgement, mode: "artifact" };
  },
});

export const validator: Validator<Truth> = {
  version: 1,
  checks: {
    plain: chimeCheck("Clips from 16-bit takes are cut, levelled, faded and spaced", 1, "plain"),
    encodings: chimeCheck("Takes in other encodings, or with two channels, are read rightly", 2, "encoded"),
    crossfades: { ...chimeCheck("Crossfaded clips overlap as specified", 2, "crossfaded"), mode: "contract" },
    notes: chimeCheck("The client's changes that still stand are applied", 5, "amended"),
  },
};
