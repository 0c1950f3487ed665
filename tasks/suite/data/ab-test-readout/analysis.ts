import { sum } from "../../../kit/numbers.ts";

export interface Arm {
  users: number;
  converted: number;
}

export interface Stratum {
  platform: string;
  /** The percentage of users that should get the treatment. */
  planned: number;
  control: Arm;
  treatment: Arm;
}

export interface Readout {
  id: string;
  control: Arm;
  treatment: Arm;
  liftPoints: number;
  decision: "invalid" | "stop" | "ship" | "inconclusive";
}

const rate = (arm: Arm) => arm.converted / arm.users;
const variance = (arm: Arm) => (rate(arm) * (1 - rate(arm))) / arm.users;
const size = ({ control, treatment }: Stratum) => control.users + treatment.users;

function effect(strata: readonly Stratum[]): { lift: number; z: number } {
  const weight = (stratum: Stratum) => size(stratum) / sum(strata.map(size));
  const lift = sum(strata.map((each) => weight(each) * (rate(each.treatment) - rate(each.control))));
  const spread = sum(
    strata.map((each) => weight(each) * weight(each) * (variance(each.treatment) + variance(each.control))),
  );
  return { lift, z: lift / Math.sqrt(spread) };
}

function isMismatched(stratum: Stratum): boolean {
  const share = stratum.planned / 100;
  const excess = stratum.treatment.users - share * size(stratum);
  return (excess * excess) / (size(stratum) * share * (1 - share)) > 10.83;
}

export function pooled(strata: readonly Stratum[]): Stratum {
  const total = (arm: "control" | "treatment") => ({
    users: sum(strata.map((each) => each[arm].users)),
    converted: sum(strata.map((each) => each[arm].converted)),
  });
  const planned = sum(strata.map((each) => each.planned * size(each))) / sum(strata.map(size));
  return { platform: "all", planned, control: total("control"), treatment: total("treatment") };
}

export function analyse(id: string, strata: readonly Stratum[]): Readout {
  const { lift, z } = effect(strata);
  let decision: Readout["decision"] = z > 1.96 ? "ship" : "inconclusive";
  if (z < -1.96 || strata.some((stratum) => effect([stratum]).z < -2.58)) decision = "stop";
  if (strata.some(isMismatched)) decision = "invalid";
  const { control, treatment } = pooled(strata);
  return { id, control, treatment, liftPoints: Math.round(lift * 100_000) / 1000 + 0, decision };
}

export const describeAnalysis = (windowDays: number): string => `# Reading out an experiment

The experiment log corrects the plan and this page.

## Who counts

Each user counts once, at their first exposure to the experiment. Leave out users who were shown both arms, and the
accounts in data/excluded-accounts.txt. User ids are not case-sensitive.

## Conversion

A user converts if they have a paid order from the moment of their first exposure until ${windowDays} x 24 hours later, both ends
included. data/orders.csv has a row each time an order's status changes: an order is dated by when it was placed, and
judged by its latest status.

## Lift

Platforms are given different splits, so never pool them. On each platform, take the treatment's conversion rate less
the control's; its variance is the sum of p(1-p)/n over the two arms. The lift is the mean of those differences,
weighted by each platform's share w of the experiment's users. Its variance is the sum of w² x variance, and z is a
difference over the square root of its variance.

## Decision

The first that applies:

| decision | when |
|---|---|
| invalid | on any platform the arms' sizes do not fit the intended split (chi-square over 10.83) |
| stop | the lift's z is under -1.96, or any one platform's z is under -2.58 |
| ship | the lift's z is over 1.96 |
| inconclusive | otherwise |
`;
