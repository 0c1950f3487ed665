import { expect, test } from "vitest";
import { z } from "zod";
import { ActRequest } from "./acts.ts";
import { AttemptRecord } from "./attempt.ts";
import { Envelope } from "./envelope.ts";
import { Grade } from "./grade.ts";
import { Receipt } from "./receipt.ts";
import { Registration, Ticket } from "./registration.ts";
import { Statement } from "./statement.ts";

const PUBLISHED = {
  act: ActRequest,
  attempt: AttemptRecord,
  envelope: Envelope,
  grade: Grade,
  receipt: Receipt,
  registration: Registration,
  statement: Statement,
  ticket: Ticket,
};

test.for(Object.entries(PUBLISHED))("json/%s.json is current (npm run schemas:generate)", async ([name, shape]) => {
  const schema = z.toJSONSchema(shape, { io: "input" });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(`json/${name}.json`);
});
