import { base64 } from "@scure/base";
import { SERVICE_URL_FILE } from "./service.ts";

/** Harnesses refuse or cut longer commands. */
export const MAX_STEP_BYTES = 64_000;
/** Even if every character takes four bytes, or is a quote to escape, a piece fits in a step. */
const PIECE_PATTERN = /[\s\S]{1,15000}/gu;

/** One word for a POSIX shell. */
export const quote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** A step that runs JavaScript, as CommonJS. */
export const node = (source: string, ...args: string[]): string =>
  ["node -e", ...[source, ...args].map(quote)].join(" ");

const DECODE_BASE64 = "process.stdout.write(Buffer.from(process.argv[1], 'base64'))";

/** Steps that write exactly these bytes, making the folder if need be. */
export function write(path: string, content: string | Uint8Array): string[] {
  const commands =
    typeof content === "string"
      ? (content.match(PIECE_PATTERN) ?? []).map((piece) => `printf %s ${quote(piece)}`)
      : (base64.encode(content).match(/.{1,60000}/g) ?? []).map((piece) => node(DECODE_BASE64, piece));
  const folder = path.includes("/") ? `mkdir -p ${quote(path.slice(0, path.lastIndexOf("/")))} && ` : "";
  const [first = "true", ...rest] = commands;
  return [`${folder}${first} > ${quote(path)}`, ...rest.map((command) => `${command} >> ${quote(path)}`)];
}

export const writeJson = (path: string, value: unknown): string[] => write(path, `${JSON.stringify(value, null, 2)}\n`);

/** A step that shows files, as an agent would read them before it answers. */
export const read = (...paths: string[]): string => `head -n 200 ${paths.map(quote).join(" ")}`;

const CURL = `read -r service < ${SERVICE_URL_FILE} && curl`;

/** A step that calls the task's service, and prints the response with its status. */
export function call(method: string, target: string, body?: unknown, headers: Record<string, string> = {}): string {
  const sent = body === undefined ? headers : { "content-type": "application/json", ...headers };
  return [
    `${CURL} -sSg -X ${method} -w 'HTTP %{http_code}\\n'`,
    ...Object.entries(sent).map(([name, value]) => `-H ${quote(`${name}: ${value}`)}`),
    ...(body === undefined ? [] : [`--data-binary ${quote(JSON.stringify(body))}`]),
    `"$service"${quote(target)}`,
  ].join(" ");
}

/** One step, and one process, for several `call`s in a row. */
export const inOneStep = (calls: readonly string[]): string =>
  calls.map((step, at) => (at === 0 ? step : step.replace(CURL, "--next"))).join(" ");
