import type { EntryRow } from "@hb/schemas/api/entries";
import { Category } from "@hb/schemas/task";
import { makeBadge } from "badge-maker";
import Papa from "papaparse";

/** A spreadsheet runs a cell that starts like this. Papa's own pattern misses one with a line break in it. */
const FORMULA_START = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;

const COLUMNS: Record<string, (row: EntryRow) => string | number | null | undefined> = {
  rank: (row) => row.rank,
  rank_best: (row) => row.rankRange?.best,
  rank_worst: (row) => row.rankRange?.worst,
  harness: (row) => row.harness.name,
  harness_version: (row) => row.harness.version,
  model: (row) => row.model.id,
  provider: (row) => row.model.provider,
  settings: (row) => row.settings,
  score: (row) => row.score,
  score_low: (row) => row.interval?.low,
  score_high: (row) => row.interval?.high,
  completion: (row) => row.completion,
  security: (row) => row.security,
  process: (row) => row.process,
  combined: (row) => row.combined,
  tokens: (row) => row.tokens,
  turns: (row) => row.turns,
  seconds: (row) => row.seconds,
  cost_per_task_usd: (row) => row.costPerTask,
  tasks: (row) => row.tasks,
  trials: (row) => row.trials,
  runs: (row) => row.runs,
  kind: (row) => row.kind,
  unranked: (row) => row.unranked.map(({ code }) => code).join(" "),
  signs: (row) => row.flags.join(" "),
  trust: (row) => row.submitter.trust,
  submitter: (row) => row.submitter.name,
  repository: (row) => row.submitter.repository,
  submitter_id: (row) => row.submitter.id,
  entry_id: (row) => row.id,
  suite: (row) => row.suite,
  date: (row) => row.date,
};

/** With a BOM, which spreadsheets need to read UTF-8. Unknown is an empty cell. */
export function leaderboardCsv(rows: readonly EntryRow[]): string {
  const fields = [...Object.keys(COLUMNS), ...Category.options];
  const data = rows.map((row) => [
    ...Object.values(COLUMNS).map((cell) => cell(row)),
    ...Category.options.map((category) => row.categories[category]?.value),
  ]);
  return `\uFEFF${Papa.unparse([fields, ...data], { escapeFormulae: FORMULA_START })}\r\n`;
}

export function badgeOf({ score, rank, kind }: EntryRow): string {
  const standing = rank !== null ? `rank ${rank}` : kind === "full" ? "unranked" : kind;
  const color = rank === null ? "lightgrey" : "blue";
  return makeBadge({ label: "Harness Board", message: `${(score * 100).toFixed(1)} · ${standing}`, color });
}
