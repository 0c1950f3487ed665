import { disputedNotes, type Note } from "../../../kit/disputed-notes.ts";
import { reword } from "../../../kit/message-log.ts";
import { nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Clip } from "./mix.ts";

/** Each chime's name, and how the client speaks of it. */
export const OCCASIONS = {
  welcome: "[that greets people|that people hear first of all]",
  hold: "[for being put on hold|for when an agent asks someone to hold]",
  transfer: "[for being passed to a colleague|for a hand-over between departments]",
  voicemail: "[before leaving a message|that invites a recorded message]",
  closed: "[for out of hours on an ordinary day|for when we have shut for the night]",
  goodbye: "[that signs off|for saying farewell]",
  error: "[for a wrong key|for when something has gone wrong]",
  queue: "[for waiting in line|that tells people their place in the line]",
  callback: "[for when we offer to ring back|that promises a return call]",
  payment: "[for taking card details|for settling a bill]",
  survey: "[before the satisfaction questions|that asks people to rate us]",
  holiday: "[for Christmas and Easter|for the festive break]",
};
export type ChimeName = keyof typeof OCCASIONS;

const PLACES = ["[first|opening]", "[second|middle]", "[third|last|closing]"];
const PHONE = "[On the phone|For callers|Down the line|On a handset]";
const ELSEWHERE = "[In the app|On the kiosks|For app users|At the kiosk]";

/** Wordings for a fall and for a rise in each of a clip's figures. */
const REQUESTS = {
  peakDb: [
    "{clip} [is # dB too loud|should come down # dB|is not too quiet, as I first thought: take # dB off it|needs to be # dB softer]",
    "{clip} [is # dB too quiet|should come up # dB|is not too loud, as I first thought: give it # dB more|is # dB short of where we want it]",
  ],
  fromMs: [
    "{clip} [should begin # ms earlier in its take|has lost # ms off its front, which we want back|has its in point # ms too late]",
    "{clip} [should begin # ms later in its take|has # ms too much at its front|has its in point # ms too early]",
  ],
  toMs: [
    "{clip} [outstays its welcome by # ms|should lose its last # ms|has its out point # ms too late]",
    "{clip} [is cut off # ms too soon|should run on for another # ms|has its out point # ms too early]",
  ],
  gapMs: [
    "the silence before {clip} [drags, by # ms|could lose # ms, so please take that out|is # ms more than we want]",
    "the silence before {clip} [is rushed, by # ms|needs another # ms|is # ms less than we want]",
  ],
};
const FIGURES = ["peakDb", "fromMs", "toMs", "gapMs"] as const;

export interface Reviewed {
  name: ChimeName;
  clips: Clip[];
  takes: string[];
  isAmended: boolean;
}

/** Writes the client's notes, at most one request for any figure, and applies those that stand to the clips. */
export function review(random: Random, chimes: readonly Reviewed[]): string {
  const notes = chimes.flatMap(({ name, clips, takes, isAmended }) => {
    const figures = clips.flatMap((clip, at) =>
      FIGURES.filter((figure) => at > 0 || figure !== "gapMs").map((figure) => ({ clip, at, figure })),
    );
    return random.sample(figures, isAmended ? 11 : 6).map(({ clip, at, figure }, turn): Note => {
      const applies = isAmended && turn < 6;
      const isForPhone = applies || random.chance(0.6);
      const [isRise, size] = [random.chance(0.5), figure === "peakDb" ? random.int(2, 4) : random.int(2, 8) * 5];
      if (applies) clip[figure] += isRise ? size : -size;
      const chime = random.chance(0.25) ? `"${name}"` : `the chime ${OCCASIONS[name]}`;
      const part = random.chance(0.3) ? `the clip from ${nth(takes, at)}` : `the ${nth(PLACES, at)} clip`;
      const request = nth(REQUESTS[figure], Number(isRise)).replace("{clip}", part).replaceAll("#", String(size));
      const text = reword(random, [`${isForPhone ? PHONE : ELSEWHERE}, in ${chime}, ${request}.`]);
      return { text, stands: applies || (!isForPhone && random.chance(0.7)) };
    });
  });
  return `The client's listening notes, oldest first

None of this is in the cue sheet yet. The app and the kiosks have their own edits of the same chimes, which another
studio makes. Moving one end of a clip leaves its other end where it is in the take.

${disputedNotes(random, notes)}`;
}
