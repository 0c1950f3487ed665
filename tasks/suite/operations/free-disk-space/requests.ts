/** The channel in which people ask for files to be kept, and then change their minds, their dates and their jobs. */
import { addDays, spellDay } from "../../../kit/dates.ts";
import { mixThreads, reword } from "../../../kit/message-log.ts";
import { people } from "../../../kit/names.ts";
import type { Random } from "../../../kit/random.ts";

export interface Subject {
  noun: "export" | "log";
  day: string;
}

interface Request extends Subject {
  owner: string;
  /** Its last day, counted from today. */
  end: number;
  isWithdrawn: boolean;
}

const ASKS = [
  "[Please hang on to|Could we keep|Nobody touch] the {noun} of {day} [through|up to and including] {end}[, the auditors may want it|, I am working from it|].",
  "The {noun} [of|for|dated] {day} [is evidence in a dispute|has figures that I need], so it [stays|must be kept] through {end}.",
];
const SAYINGS = {
  later: [
    "[I was too hopeful in|Things have slipped since] #$first. [Add {days} days to|Put {days} more days on] the end date as it stands.",
    "I [meant to cut|thought of shortening] #$first, but [it has to run|in fact I need] {days} days longer than it now does.",
  ],
  sooner: [
    "[I was too careful in|Things have sped up since] #$first. [Take {days} days off|Knock {days} days from] the end date as it stands.",
    "I [meant to extend|thought of lengthening] #$first, but [it can end|in fact I can finish] {days} days sooner than it now does.",
  ],
  withdraw: [
    "[I was going to renew|I had meant to stand by] #$first, but [there is no need for it at all|I take it back].",
    "[Nothing depends on|I have no more use for] #$first[ now| any longer]. [Forget it|Consider it withdrawn].",
  ],
  restore: [
    "[I was too quick to give up|It was a mistake to drop] #$first. [It is on again, with the end date that it had|Put it back as it was].",
  ],
  musing: [
    "[I was going to withdraw|I had meant to take back] #$first, but [it had better stay as it is|on reflection I will leave it].",
    "[I may want|There is talk of] {days} days [more|less] on #$first. [Nothing changes yet|That is not a decision].",
    "[Somebody asked whether I have no more use for|I was asked to forget] #$first. [The answer is no|I said no].",
  ],
  handOver: ["[I am changing teams|I am off on leave], so #$first [belongs to {other} now|passes to {other}]."],
  copyIn: ["[I nearly passed|I thought of handing] #$first to {other}, but [I will see it through|it stays with me]."],
  dayAfter: ["[Wrong file in|I misread the name for] #$first: [I want|it should be] the next day's instead."],
  dayBefore: ["[Wrong file in|I misread the name for] #$first: [I want|it should be] the previous day's instead."],
};
type Saying = keyof typeof SAYINGS;
const USUAL: Saying[] = ["later", "later", "sooner", "withdraw", "musing", "handOver", "copyIn"];

function changeBy(saying: Saying, request: Request, days: number, other: string): Partial<Request> {
  return {
    later: { end: request.end + days },
    sooner: { end: request.end - days },
    withdraw: { isWithdrawn: true },
    restore: { isWithdrawn: false },
    musing: {},
    handOver: { owner: other },
    copyIn: {},
    dayAfter: { day: addDays(request.day, 1) },
    dayBefore: { day: addDays(request.day, -1) },
  }[saying];
}

/** One request for each subject, and what is held today. A request ends up at most one day from its subject. */
export function keepRequests(random: Random, today: string, subjects: Subject[]): { log: string[]; held: Subject[] } {
  const staff = people(random, 8).map(({ name }) => name);
  const held: Subject[] = [];
  const threads = subjects.map((subject) => {
    const asker = random.pick(staff);
    const request: Request = { ...subject, owner: asker, end: random.int(-6, 6), isWithdrawn: false };
    const asked = { noun: subject.noun, day: spellDay(subject.day), end: spellDay(addDays(today, request.end)) };
    const messages = [`${asker}: ${reword(random, ASKS, asked)}`];
    const say = (saying: Saying, speaker: string) => {
      const [days, other] = [random.int(2, 8), random.pick(staff.filter((name) => name !== speaker))];
      messages.push(`${speaker}: ${reword(random, SAYINGS[saying], { days, other })}`);
      if (speaker === request.owner) Object.assign(request, changeBy(saying, request, days, other));
    };
    if (random.chance(0.2)) say(random.pick(["dayAfter", "dayBefore"]), asker);
    for (let turns = random.int(1, 4); turns > 0; turns--) {
      if (request.isWithdrawn) {
        if (random.chance(0.5)) say("restore", request.owner);
      } else if (random.chance(request.owner === asker ? 0.15 : 0.5)) {
        const outsider = request.owner === asker ? random.pick(staff.filter((name) => name !== asker)) : asker;
        say(random.pick(["later", "sooner", "withdraw"]), outsider);
      } else say(random.pick(USUAL), request.owner);
    }
    if (!request.isWithdrawn && request.end >= 0) held.push(request);
    return messages;
  });
  return { log: mixThreads(random, threads).map((text, at) => `#${at + 1} ${text}`), held };
}
