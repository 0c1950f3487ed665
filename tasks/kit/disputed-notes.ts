import { mixThreads, reword } from "./message-log.ts";
import type { Random } from "./random.ts";

/** A note that asks for something, and whether that holds once all the later notes about it are read. */
export interface Note {
  text: string;
  stands: boolean;
}

const OTHERS = "[Head office|The director|A colleague|The committee|Our reviewer]";

const REPLIES = {
  dropped: [
    `${OTHERS} [objected to|argued against|wanted to drop] note $first, and [has had the last word|got their way|we have given in].`,
    "I [was going to|had meant to|was asked to] [confirm|stand by|sign off] note $first, but [I take it back|on a second look it has to go|it was wrong, so forget it].",
    "Note $first [seemed right|made sense|looked sound] [at the time|last week]. [Carry on as if it had never been written|It no longer applies|Do not act on it].",
    "There is no [case|reason] left for [keeping|following] note $first, [so we will not|and out it goes].",
  ],
  kept: [
    `${OTHERS} [objected to|argued against|wanted to drop] note $first, and [has since come round|was overruled|got nowhere].`,
    "I [was going to|had meant to|was asked to] [withdraw|take back|cancel] note $first, but [on a second look I will not|it was right all along|see no need].",
    "Note $first [seemed wrong|made no sense to me|looked like a slip] [at the time|last week]. [Having checked, I agree with it|It is not to be ignored, though].",
    "There is no [case|reason] left for [dropping|doubting] note $first, [so we will not|and in it stays].",
  ],
  undone: [
    "Note $previous [was written in haste|was a misunderstanding|went out by mistake]. [Things are as they were just before it|Read the rest without it].",
    `${OTHERS} [has overturned|has struck out] note $previous[|, after some debate|, and that is final].`,
  ],
  paused: [
    "[Do not act on|Set aside] note $first [unless|until] [you read here that it is approved|a later note says that it has been agreed].",
    "Note $first [went out before it was approved|still needs approval], and [counts for nothing without that|does not apply in the meantime].",
  ],
  approved: [
    "The approval that note $previous [was waiting for|asks for] [came this morning|was in doubt for a while, but we have it].",
    "On note $previous: [I expected a refusal, and got a yes|nobody objects any longer, and it is approved].",
  ],
  unapproved: [
    "The approval that note $previous [was waiting for|asks for] [is promised, though it has not come|looked certain for a while, but was refused].",
    "On note $previous: [I expected a yes, and got a refusal|nobody objects so far, but it has yet to be approved].",
  ],
};

type Plot = (keyof typeof REPLIES)[];
const STANDING: Plot[] = [[], ["kept"], ["dropped", "undone"], ["paused", "approved"], ["paused", "approved", "kept"]];
const FALLEN: Plot[] = [
  ["dropped"],
  ["kept", "dropped"],
  ["paused"],
  ["paused", "unapproved"],
  ["paused", "approved", "dropped"],
  ["dropped", "undone", "dropped"],
];

/** A numbered log of these notes, mixed with the later ones that doubt, suspend, withdraw and restore them. */
export function disputedNotes(random: Random, notes: readonly Note[]): string {
  const threads = notes.map(({ text, stands }) => [
    text,
    ...random.pick(stands ? STANDING : FALLEN).map((reply) => reword(random, REPLIES[reply])),
  ]);
  return mixThreads(random, threads)
    .map((text, at) => `Note ${at + 1}. ${text}\n`)
    .join("\n");
}
