import type { Validator } from "../../../kit/task.ts";
import { CHOICES, type Truth } from "./generate.ts";
import type { State } from "./service.ts";

export const validator: Validator<Truth, State> = {
  version: 1,
  checks: {
    void: CHOICES.check("void", 1, "Passes on the faulty rig are not relied on"),
    offer: CHOICES.check("offer", 1, "A thicker box is chosen where it costs less"),
    stock: CHOICES.check("stock", 1, "A box that cannot be bought is passed over"),
  },
};
