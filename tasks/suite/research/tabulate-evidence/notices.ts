import { reword } from "../../../kit/message-log.ts";
import type { Random } from "../../../kit/random.ts";
import { Z } from "./results.ts";

interface Finding {
  effect: number;
  se: number;
  status: string;
}

/** What a journal may say of a paper that prints a standard error, and what that does to its finding. */
const NOTICES: [wordings: string[], amend: (finding: Finding) => Partial<Finding>][] = [
  [
    ["In {paper}, the standard error printed for LDL is [twice|double] what it should be."],
    ({ se }) => ({ se: se / 2 }),
  ],
  [
    ["In {paper}, the standard error of the LDL result [must be doubled|is only half of the true one]."],
    ({ se }) => ({ se: se * 2 }),
  ],
  [
    [
      "In {paper}, [the direction of the LDL result was reversed in typesetting|the two groups were mixed up in the LDL comparison, which reverses it].",
    ],
    ({ effect }) => ({ effect: -effect }),
  ],
  [
    ["In {paper}, what is called the standard error of the LDL result is really half the width of its 95% interval."],
    ({ se }) => ({ se: se / Z[95] }),
  ],
  [
    [
      "The editors have withdrawn {paper} from the record, as its data could not be produced.",
      "At the authors' request, {paper} is retracted.",
    ],
    () => ({ status: "retracted" }),
  ],
  [
    [
      "In {paper}, [the direction of the total cholesterol result was reversed in typesetting|the standard error printed for total cholesterol is twice what it should be].",
      "We were asked to retract {paper}. An inquiry found no fault, and the paper stands.",
      "A letter commenting on {paper} has been retracted by its writer. The paper itself is unaffected.",
    ],
    () => ({}),
  ],
];
const RESCINDED = [
  "[Having seen the raw data|After an appeal|On a second look], we [rescind|take back] notice $previous. The paper stands as first printed.",
  "Notice $previous [was meant for another paper|rested on a misreading], and [is void|should be ignored].",
];
const RESTORED = [
  "Notice $previous was [issued too hastily|itself mistaken], and the one that it set aside [is in force again|applies after all].",
];
const KEPT = [
  "[The authors|Readers] [asked us to rescind|appealed against] notice $previous. [We decline|The appeal has failed].",
];

/** The notices about one paper, and its finding once they are applied. `kind` counts round the kinds of notice. */
export function noticesOn(random: Random, paper: string, printed: Finding, kind: number, reversals: number) {
  const [wordings, amend] = NOTICES[kind % NOTICES.length] as (typeof NOTICES)[number];
  const sequels = [RESCINDED, RESTORED].slice(0, reversals);
  if (random.chance(0.4)) sequels.push(KEPT);
  return {
    thread: [wordings, ...sequels].map((choices) => reword(random, choices, { paper })),
    finding: reversals === 1 ? printed : { ...printed, ...amend(printed) },
  };
}
