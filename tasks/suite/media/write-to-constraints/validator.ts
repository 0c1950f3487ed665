import { z } from "zod";
import { LooseText, label, readItems } from "../../../kit/answers.ts";
import { once, sameRows, show } from "../../../kit/judge.ts";
import type { Check, Trial, Validator } from "../../../kit/task.ts";
import { COPY, type Slot, type Truth } from "./generate.ts";
import { CHANNEL_NAMES, CHANNELS, type ChannelName, type Line, scoreOf } from "./lines.ts";

const Piece = z.object({ plan: LooseText, channel: LooseText, text: LooseText });
const piecesOf = once(({ files }: Trial<Truth>) => readItems(files, COPY, "pieces", Piece));

const sorted = (names: readonly string[]) => names.toSorted().join(", ") || "none";

function copyFault(text: string, { lines, channel, limit, best }: Slot): string | null {
  const used: Line[] = [];
  for (let at = 0; at < text.length; ) {
    const line = lines.find(
      (candidate) => text.startsWith(candidate.text, at) && (text[at + candidate.text.length] ?? " ") === " ",
    );
    if (!line) return `${show(text.slice(at))} does not start with a line that is allowed here, with the right facts`;
    if (used.includes(line)) return `${line.id} is used twice`;
    used.push(line);
    at += line.text.length + 1;
  }
  const { topics, measure } = CHANNELS[channel];
  const [body, rest] = [used.slice(0, topics.length), used.slice(topics.length)];
  const covered = sorted(body.map(({ topic }) => topic));
  if (covered !== sorted(topics)) return `expected lines on ${sorted(topics)} first, found ${covered}`;
  const [needed, printed] = [sorted(body.map(({ needs }) => needs).filter(Boolean)), sorted(rest.map(({ id }) => id))];
  if (needed !== printed) return `expected the small print ${needed}, found ${printed}`;
  const size = measure(text);
  if (!Number.isFinite(size)) return "it has a character that cannot be sent";
  if (size > limit) return `it takes ${size} of the ${limit} booked`;
  return scoreOf(used) < best ? `it scores ${scoreOf(used)}, where ${best} is possible` : null;
}

const channelCheck = (channel: ChannelName): Check<Truth> => ({
  about: `The ${channel} copy is made of allowed lines with the current facts, fits, and has the best score`,
  weight: 1,
  mode: "contract",
  judge: (trial) =>
    sameRows({
      items: "pieces",
      expected: new Map(
        trial.truth.slots.filter((slot) => slot.channel === channel).map((slot) => [label(slot.plan), slot]),
      ),
      given: piecesOf(trial).filter((piece) => label(piece.channel) === channel),
      key: ({ plan }) => label(plan),
      differs: ({ text }, slot) => copyFault(text, slot),
    }),
});

export const validator: Validator<Truth> = {
  version: 1,
  checks: Object.fromEntries(CHANNEL_NAMES.map((channel) => [channel, channelCheck(channel)])),
};
