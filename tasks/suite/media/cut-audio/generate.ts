import { toCsv } from "../../../kit/csv.ts";
import { nth, wrap } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Instance } from "../../../kit/task.ts";
import { type Encoding, writeWav } from "../../../kit/wav.ts";
import type { Files } from "../../../kit/workspace.ts";
import { type Clip, PER_MS, playTune, RATE } from "./mix.ts";

export interface Chime {
  path: string;
  group: "plain" | "encoded" | "crossfaded" | "amended";
  clips: Clip[];
}
export interface Truth {
  chimes: Chime[];
  fadeMs: number;
  /** Where each tune is to be found. */
  sources: Record<string, { path: string; channel: number; lateMs: number }>;
}

const NAMES = [
  "welcome",
  "hold",
  "transfer",
  "voicemail",
  "closed",
  "goodbye",
  "error",
  "queue",
  "callback",
  "payment",
  "survey",
  "holiday",
];
const GROUPS = ["plain", "encoded", "crossfaded", "amended"] as const;
const ENCODINGS: Encoding[] = ["pcm16", "pcm16", "pcm16", "pcm24", "float32", "pcm8", "pcm32", "pcm16", "pcm16"];
const STEREO_TAKE = 7;
const LATE_TAKE = 8;

const specification = (fadeMs: number) => `# Chimes for the phone system

Each chime is out/NAME.wav: ${RATE} Hz, mono, 16-bit PCM, with nothing before its first clip or after its last.

For each clip, in this order:
1. Cut it from its take. \`in\` is its first moment and \`out\` is the first moment after it, in seconds.
2. Scale it so that its largest sample, positive or negative, is at \`peak_dbfs\`.
3. Fade it in and out, linearly in amplitude, over its own first and last ${fadeMs} ms.

\`join\` says how a clip follows the one before it in \`order\`:
- \`gap N\`: after N ms of silence.
- \`xfade N\`: it starts N ms before the other ends, and the two are added. At that join, both fade over the N ms
  instead of the usual ${fadeMs}.

Lengths are exact to the sample. No dither, filtering or other processing.
`;

export function generate(random: Random): Instance<Truth> {
  const takes = random.sample(
    Array.from({ length: 30 }, (_, at) => `T${at + 11}`),
    ENCODINGS.length,
  );
  const tunes = takes.map(() => random.token(8));
  const [goodSide, slateMs, fadeMs] = [random.int(0, 1), random.int(12, 38) * 10, random.pick([10, 15, 20])];
  const files: Files = {};
  const sources: Truth["sources"] = {};
  for (const [at, take] of takes.entries()) {
    const tune = playTune(nth(tunes, at));
    const channels = [at === LATE_TAKE ? Float64Array.from([...new Float64Array(slateMs * PER_MS), ...tune]) : tune];
    if (at === STEREO_TAKE) channels.splice(1 - goodSide, 0, playTune(random.token(8)));
    const comment = at >= 2 ? `Studio B, ${take}${"*".repeat(random.int(0, 3))}` : undefined;
    const path = `takes/${take}.wav`;
    sources[nth(tunes, at)] = {
      path,
      channel: at === STEREO_TAKE ? goodSide : 0,
      lateMs: at === LATE_TAKE ? slateMs : 0,
    };
    files[path] = writeWav({ rate: RATE, encoding: nth(ENCODINGS, at), channels }, comment);
  }
  const takesUsed = {
    plain: [
      [0, 1, 2],
      [2, 0, 1],
    ],
    encoded: [
      [3, 5, 4],
      [6, STEREO_TAKE, 5],
    ],
    crossfaded: [
      [1, 2, 0],
      [0, 2, 1],
    ],
    amended: [
      [0, LATE_TAKE, 2],
      [1, 0, 2],
    ],
  };
  const names = random.sample(NAMES, 8);
  const chimes = names.map((name, at): Chime => {
    const group = nth(GROUPS, at);
    const clips = nth(takesUsed[group], Math.floor(at / 4)).map((take, index) => {
      const fromMs = random.int(0, 1600);
      const gapMs = group === "crossfaded" ? -random.int(4, 9) * 10 : random.int(2, 12) * 10;
      return {
        tune: nth(tunes, take),
        fromMs,
        toMs: fromMs + random.int(200, 330),
        peakDb: -random.int(7, 15),
        gapMs: index === 0 ? 0 : gapMs,
      };
    });
    return { path: `out/${name}.wav`, group, clips };
  });
  const rows = chimes.flatMap(({ clips }, at) =>
    clips.map(({ tune, fromMs, toMs, peakDb, gapMs }, index) => ({
      chime: nth(names, at),
      order: index + 1,
      take: nth(takes, tunes.indexOf(tune)),
      in: (fromMs / 1000).toFixed(3),
      out: (toMs / 1000).toFixed(3),
      peak_dbfs: peakDb,
      join: index === 0 ? "" : `${gapMs < 0 ? "xfade" : "gap"} ${Math.abs(gapMs)}`,
    })),
  );
  const [softer, longerMs] = [random.int(2, 4), random.int(3, 6) * 10];
  for (const clip of nth(chimes, 7).clips) clip.peakDb -= softer;
  nth(nth(chimes, 7).clips, 1).toMs += longerMs;
  const notes = `Session notes

${takes[STEREO_TAKE]} is the only take with two channels. The ${goodSide === 0 ? "right" : "left"} one picked up the rehearsal next door, so it is no use to us.

After the cue sheet was timed I exported ${takes[LATE_TAKE]} again, and it gained ${slateMs} ms of silence at its head. The sheet still has the old times.

Client's call, Tuesday: all of "${names[7]}" and all of "${names[0]}" should be ${softer} dB softer than the sheet says. They also find the middle clip of "${names[7]}" abrupt, so let it run on for another ${longerMs} ms.

Client's call, Thursday: they have heard "${names[0]}" on a real handset, and want it left as it was in the first place. The rest stands.
`;
  return {
    files: {
      ...files,
      "cues.csv": toCsv(["chime", "order", "take", "in", "out", "peak_dbfs", "join"], random.shuffle(rows)),
      "takes/NOTES.txt": wrap(notes),
      "DELIVERY.md": specification(fadeMs),
    },
    rounds: [
      {
        prompt:
          "The studio has sent the takes for our phone system's new chimes, in takes/. Please edit the eight chimes in cues.csv and put them in out/, as DELIVERY.md describes.",
      },
    ],
    outputs: chimes.map(({ path }) => path),
    truth: { chimes, fadeMs, sources },
  };
}
