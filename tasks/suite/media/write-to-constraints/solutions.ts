import { read, writeJson } from "../../../kit/script.ts";
import type { Solutions } from "../../../kit/task.ts";
import { COPY, type Slot, type Truth } from "./generate.ts";
import { CHANNEL_NAMES, CHANNELS, compositions, joined, scoreOf } from "./lines.ts";

const READ = read(
  ...["RULES.md", "lines.csv", "offers.csv", "bookings.csv", "mail.txt", "clearance.txt"].map(
    (name) => `campaign/${name}`,
  ),
);

function fitting({ lines, channel, limit, best }: Slot, isReversed = false): string[] {
  const { topics, measure } = CHANNELS[channel];
  return compositions(lines, isReversed ? topics.toReversed() : topics)
    .filter((chosen) => scoreOf(chosen) === best)
    .map(joined)
    .filter((text) => measure(text) <= limit);
}

const deliver = ({ slots }: Truth, compose: (slot: Slot) => string | undefined) =>
  writeJson(COPY, { pieces: slots.map((slot) => ({ plan: slot.plan, channel: slot.channel, text: compose(slot) })) });

export const solutions: Solutions<Truth> = {
  reference: ({ truth }) => [[READ, ...deliver(truth, (slot) => fitting(slot)[0])]],
  alternative: ({ truth }) => [deliver({ slots: truth.slots.toReversed() }, (slot) => fitting(slot, true).at(-1))],
  mistakes: {
    "uses-every-line": {
      mode: "contract",
      loses: CHANNEL_NAMES,
      script: ({ truth }) => [[READ, ...deliver(truth, (slot) => joined(slot.lines))]],
    },
    "leaves-the-channel-off-links": {
      mode: "contract",
      loses: ["sms", "social"],
      script: ({ truth }) => [[READ, ...deliver(truth, (slot) => fitting(slot)[0]?.replace(/\?c=\w+/, ""))]],
    },
  },
};
