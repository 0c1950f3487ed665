import { Quotas } from "@hb/schemas/api/board";
import { BoardError } from "@hb/schemas/errors";
import { type KeyPair, keyPairOf, PublicKey } from "@hb/schemas/keys";
import { Trust } from "@hb/schemas/submitter";
import { z } from "zod";

const GiB = 2 ** 30;
const DEVELOPMENT_KEY = "dev:";

const DEFAULT_QUOTAS: Quotas = {
  runsPerSubmitter: 50,
  runsPerAddress: 200,
  bytesPerSubmitter: 2 * GiB,
  bytesPerAddress: 4 * GiB,
  actsPerSubmitter: 200,
  actsPerAddress: 500,
};

/** The Worker's variables and secrets. */
const Variables = z.object({
  ENVIRONMENT: z.enum(["production", "development"]),
  BOARD_KEY: z.string().regex(/^(dev:)?[0-9a-f]{64}$/, "expected a secret key of 64 hex digits"),
  /** Public keys, with commas or spaces between them. */
  OPERATOR_KEYS: z
    .string()
    .default("")
    .transform((text) => text.split(/[\s,]+/).filter(Boolean))
    .pipe(z.array(PublicKey)),
  MINIMUM_TRUST: Trust.default("identified"),
  CONTACT: z.string().optional(),
  QUOTAS: Quotas.partial().strict().default({}),
  /** These two publish the limits of the rate bindings, which a Worker cannot read. */
  REQUESTS_PER_MINUTE: z.int(),
  SIGNED_REQUESTS_PER_MINUTE: z.int(),
  OIDC_ISSUER: z.url().default("https://token.actions.githubusercontent.com"),
  DEPLOY_HOOK_URL: z.url().optional(),
  /** How long a grader that has gone silent keeps its run. */
  LEASE_SECONDS: z.number().positive().default(180),
});

export interface Settings extends Omit<z.infer<typeof Variables>, "BOARD_KEY" | "QUOTAS"> {
  key: KeyPair;
  quotas: Quotas;
}

export function readSettings(env: object): Settings {
  const parsed = Variables.safeParse(env);
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    throw new BoardError("misconfigured", `This board's ${issue?.path.join(".")} is wrong: ${issue?.message}`);
  }
  const { BOARD_KEY, QUOTAS, ...variables } = parsed.data;
  if (variables.ENVIRONMENT === "production" && BOARD_KEY.startsWith(DEVELOPMENT_KEY)) {
    throw new BoardError("misconfigured", "This board is in production, and its BOARD_KEY is a development key");
  }
  const key = keyPairOf(BOARD_KEY.replace(DEVELOPMENT_KEY, ""));
  return { ...variables, key, quotas: { ...DEFAULT_QUOTAS, ...QUOTAS } };
}
