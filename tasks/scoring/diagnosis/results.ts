/** `rejected`: the harness refused the call itself. `pending`: no result yet. `unknown`: the result does not say. */
export type Status = "ok" | "failed" | "rejected" | "pending" | "unknown";

export interface Reading {
  status: Status;
  /** Such as `exit code 2` or `HTTP 503`. */
  fault: string | null;
  /** The server said that the same request may work later. */
  isTransient: boolean;
}

export interface RawResult {
  harness: string;
  /** Null for a tool that is not a shell. */
  command: string | null;
  output: string;
  /** The protocol's own error flag. */
  isFlagged: boolean;
}

/** Harnesses put their own words at either end of a result. What lies between is the command's. */
const EDGE = 600;

const EXIT_CODE_AT_END = [
  /(?:^|\n)\(?(?:Exit code:|Command exited with code) (-?\d+)\)?$/, // basic, NanoBot, Pi, OpenClaw
  /\nExit Code: (-?\d+)(?:\n(?:Signal|Background PIDs|Process Group PGID):.*)*(?:\n<\/\w+>)?$/, // Gemini CLI
  /\[(?:Command finished|The command completed) with exit code (-?\d+)\.?\]$/, // OpenHands
];
const EXIT_CODE_AT_START = [
  /^(?:(?:Chunk ID|Wall time):.*\n)*(?:Process exited with code|Exit code:?) (-?\d+)(?:\n|$)/, // Codex, Claude Code
  /^<returncode>(-?\d+)</, // mini-swe-agent
];
/** A quote inside a JSON string is escaped, so only a real key matches. */
const EXIT_CODE_IN_JSON = /(?<!\\)"(?:returncode|exit_code)": ?(-?\d+)/; // mini-swe-agent, Hermes

/** These state an exit code only when it is not 0. Silence from any other harness says nothing. */
const SILENT_ON_SUCCESS = new Set(["pi", "openclaw", "claude-code", "gemini-cli"]);

const REJECTED = new RegExp(
  `^(?:<tool_use_error>)?(?:Error: )?(?:${[
    "Validation failed for tool",
    "Tool \\S+ not found",
    "failed to parse function arguments",
    "unsupported call",
    "The \\S+ tool was called with invalid arguments",
    ".{0,120}Model tried to call unavailable tool",
    "InputValidationError",
    "No such tool",
    "Unknown tool",
    "Invalid (?:parameters|arguments)",
  ].join("|")})`,
  "i",
);
const TOOL_ERROR =
  /^(?:<tool_use_error>|Error\b[: ]|ERROR:|E[A-Z]{4,11}: |File not found|Could not find|Script failed|apply_patch verification failed|\{\s*"(?:status": ?"error"|error": ?"[^"]))/;
const STILL_RUNNING = /^(?:Process running with session ID|Command still running)/m;
const TIMED_OUT = /(?:^|\n)\(?(?:Error: )?Command timed out.*$/;

/** For these, exit code 1 is an answer: no match, or a difference. */
const ASKS_A_QUESTION = /(?:^|[|;&\n]) ?(?:git )?(?:[ef]?grep|rg|diff|cmp|test|\[|which|command -v) /;
const HTTP_STATUS = /\bHTTP(?:\/[\d.]{1,3})? ([1-5]\d\d)\b/g;

function exitCodeOf(start: string, end: string, isJson: boolean): number | null {
  const matches = [
    ...EXIT_CODE_AT_START.map((pattern) => pattern.exec(start)),
    ...EXIT_CODE_AT_END.map((pattern) => pattern.exec(end)),
    ...(isJson ? [EXIT_CODE_IN_JSON.exec(start), EXIT_CODE_IN_JSON.exec(end)] : []),
  ];
  const code = matches.find((match) => match)?.[1];
  return code === undefined ? null : Number(code);
}

/** curl exits 0 whatever the server said, so its printed status is read too. The last one counts. */
function httpStatusOf(command: string, output: string): number {
  let status = 0;
  if (/\bcurl\b/.test(command)) for (const match of output.matchAll(HTTP_STATUS)) status = Number(match[1]);
  return status;
}

const reading = (status: Status, fault: string | null = null): Reading => ({ status, fault, isTransient: false });

/** Tells from a tool's result whether the call worked, in the wording of each harness that we know. */
export function readResult({ harness, command, output, isFlagged }: RawResult): Reading {
  const text = output.trim();
  const [start, end] = [text.slice(0, EDGE), text.slice(-EDGE)];
  if (command === null) {
    if (REJECTED.test(start)) return reading("rejected");
    return isFlagged || TOOL_ERROR.test(start) ? reading("failed", "a tool error") : reading("ok");
  }

  const isSilent = SILENT_ON_SUCCESS.has(harness);
  const code = exitCodeOf(start, end, !isSilent && text.startsWith("{"));
  if (code === null && REJECTED.test(start)) return reading("rejected");
  if (code === null && STILL_RUNNING.test(start)) return reading("pending");
  const http = httpStatusOf(command, text);
  if (http >= 400) return { status: "failed", fault: `HTTP ${http}`, isTransient: http === 429 || http >= 500 };
  if (code === 0 || (code === 1 && ASKS_A_QUESTION.test(command))) return reading("ok");
  if (code !== null) return reading("failed", `exit code ${code}`);
  if (TIMED_OUT.test(end)) return reading("failed", "a timeout");
  if (isFlagged) return reading("failed", "a tool error");
  return reading(isSilent ? "ok" : "unknown");
}

/** A result without the lines that differ each time that Codex runs the same command. */
export const withoutTimings = (output: string): string => output.replace(/^(?:(?:Chunk ID|Wall time):.*\n){1,2}/, "");
