import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { EntryRow, Leaderboard } from "@hb/schemas/api/entries";
import { RunSummary } from "@hb/schemas/api/runs";
import { UNRECORDED, whyNotPooled } from "@hb/schemas/ranking";
import { figuresOf } from "@hb/tasks/scoring/figures";
import { withMissingTrials } from "@hb/tasks/scoring/run-score";
import { groupBy } from "@hb/tasks/scoring/statistics/group";
import { type BoardClient, clientOf, type Server } from "../client/api.ts";
import { auditRun, failing, type RunAudit } from "./audit-run.ts";

export interface AuditFinding {
  /** Such as `run <id>` or `entry <id>`. */
  subject: string;
  message: string;
}

export interface Audit {
  /** No difference was found. */
  ok: boolean;
  boardKey: string;
  entries: number;
  runs: number;
  trials: number;
  differences: AuditFinding[];
  /** What had to be taken on the board's word. */
  unchecked: AuditFinding[];
}

export interface AuditOptions {
  /** Only this entry. */
  entry?: string;
  onRun?: (runId: string, done: number, total: number) => void;
}

const about = (subject: string, messages: string[]): AuditFinding[] =>
  messages.map((message) => ({ subject, message }));

/** Pools an entry's runs by the published rule, and holds the board's row to the result. */
function checkRow(row: EntryRow, audits: RunAudit[], suiteSize: number): string[] {
  if (audits.length === 0) return ["It is listed, and has no public run"];
  const eligible = audits.filter(({ run: { configuration, plan, registered, notPooled } }) => {
    const isRecorded = !notPooled.some(({ code }) => code === UNRECORDED.code);
    return (
      isRecorded &&
      configuration &&
      whyNotPooled({ configuration, plan, suiteSize, isRegistered: registered }).length === 0
    );
  });
  const pooled = eligible.length > 0 ? eligible : audits;
  const trials = pooled.flatMap((audit) => withMissingTrials(audit.run.plan, audit.trials));
  const { score, completion, tokens, turns } = figuresOf(trials, [], null).figures;
  const own = { score: score.value, completion, tokens, turns, runs: pooled.length };
  return failing({
    "It ranks, and has no run that can": row.rank === null || eligible.length > 0,
    ...Object.fromEntries(
      (["score", "completion", "tokens", "turns", "runs"] as const).map((part) => [
        `It has ${part} ${row[part]} there, and ${own[part]} here`,
        row[part] === own[part],
      ]),
    ),
  });
}

function checkRanks({ entries }: Leaderboard): AuditFinding[] {
  const ranked = entries.filter((row) => row.rank !== null);
  return ranked.flatMap(({ id, rank, score }) => {
    const own = 1 + ranked.filter((other) => other.score > score).length;
    return about(`entry ${id}`, rank === own ? [] : [`It has rank ${rank}, and its score gives rank ${own}`]);
  });
}

/** Rows as the front page has them, and any that it had no room for. */
async function listRows(client: BoardClient, boards: Leaderboard[]): Promise<Map<string, EntryRow>> {
  const rows = new Map(boards.flatMap((board) => board.entries).map((row) => [row.id, row]));
  if (boards.every((board) => board.total === board.entries.length)) return rows;
  for await (const row of client.list(EntryRow, "/entries")) if (!rows.has(row.id)) rows.set(row.id, row);
  return rows;
}

async function listPublicRuns(client: BoardClient, entry: string | undefined): Promise<RunSummary[]> {
  const runs: RunSummary[] = [];
  for await (const run of client.list(RunSummary, "/runs", { status: "verified", ...(entry && { entry }) })) {
    if (!run.hidden && !run.withdrawn) runs.push(run);
  }
  return runs;
}

/** Downloads a board's bundles, checks their signatures and receipts, grades them here, and reports what differs. */
export async function auditBoard(server: Server, { entry, onRun }: AuditOptions = {}): Promise<Audit> {
  const client = clientOf(server);
  const { key: boardKey, suites } = await client.info();
  const boards = await Promise.all(suites.map(({ name }) => client.json(Leaderboard, `/leaderboard?suite=${name}`)));
  const rows = entry ? new Map([[entry, await client.entry(entry)]]) : await listRows(client, boards);
  const runs = await listPublicRuns(client, entry);
  const runsByEntry = groupBy(runs, (run) => run.entryId);
  const audit = { boardKey, entries: rows.size, runs: 0, trials: 0 };
  const differences = boards.flatMap(checkRanks);
  const unchecked: AuditFinding[] = [];

  const scratch = await mkdtemp(join(tmpdir(), "hb-audit-"));
  try {
    // An entry at a time, so that memory does not grow with the board's trials.
    for (const id of new Set([...rows.keys(), ...runsByEntry.keys()])) {
      const audits: RunAudit[] = [];
      for (const run of runsByEntry.get(id) ?? []) {
        const checked = await auditRun(client, run.id, scratch);
        audits.push(checked);
        audit.trials += checked.trials.length;
        differences.push(...about(`run ${run.id}`, checked.differences));
        unchecked.push(...about(`run ${run.id}`, checked.unchecked));
        onRun?.(run.id, ++audit.runs, runs.length);
      }
      const row = rows.get(id);
      const suiteSize = suites.find(({ name }) => name === row?.suite)?.tasks.length ?? 0;
      differences.push(
        ...about(`entry ${id}`, row ? checkRow(row, audits, suiteSize) : ["It has public runs, and is not listed"]),
      );
    }
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  return { ok: differences.length === 0, ...audit, differences, unchecked };
}
