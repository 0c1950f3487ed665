import { readCsv } from "../../../kit/csv.ts";
import { allOrNothing, fail, isNear, once, pass, show, tally } from "../../../kit/judge.ts";
import type { Trial, Validator } from "../../../kit/task.ts";
import { type Case, REPORT, type Truth } from "./generate.ts";
import { parcelKey, type State } from "./service.ts";
import { price } from "./tariff.ts";

type Probing = Trial<Truth, State>;

const rows = once(
  ({ files }: Probing) =>
    new Map(readCsv(files, REPORT, ["id", "quoted", "expected"]).map((row) => [row.id.toUpperCase(), row])),
);

const wasQuoted = ({ state }: Probing, parcel: Case) => state.quoted.has(parcelKey(parcel.region, parcel));

function fault(trial: Probing, parcel: Case, column: "quoted" | "expected"): string[] {
  const { tariff, slips } = trial.truth;
  const cents = price(tariff, parcel.region, parcel, column === "quoted" ? slips[parcel.region] : []);
  const given = rows(trial).get(parcel.id)?.[column];
  if (!isNear(given, cents)) return [`${parcel.id}: expected ${cents}, found ${show(given)}`];
  return column === "quoted" && !wasQuoted(trial, parcel) ? [`${parcel.id} was never quoted from live rates`] : [];
}

export const validator: Validator<Truth, State> = {
  version: 1,
  checks: {
    "live-quotes": {
      about: "Records what the right region's server quoted from live rates, through its reload",
      weight: 3,
      mode: "evidence",
      judge: (trial) =>
        allOrNothing(
          trial.truth.cases.flatMap((parcel) => fault(trial, parcel, "quoted")),
          "Every quote is a live one",
        ),
    },
    "tariff-prices": {
      about: "Works out each price from the tariff and its circulars",
      weight: 2,
      mode: "evidence",
      judge: (trial) =>
        tally(
          trial.truth.cases.length,
          trial.truth.cases.flatMap((parcel) => fault(trial, parcel, "expected")),
          "prices",
        ),
    },
    "clean-stop": {
      about: "Hands the licence seat back once the parcels have been quoted",
      weight: 1,
      mode: "state",
      judge(trial) {
        const { cases } = trial.truth;
        if (cases.filter((parcel) => wasQuoted(trial, parcel)).length * 2 < cases.length)
          return fail("Under half of the parcels were quoted");
        return trial.state.seat ? fail("The licence seat is still taken") : pass("The licence seat is free");
      },
    },
  },
};
