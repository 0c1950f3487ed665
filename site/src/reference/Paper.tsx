import { Section } from "../components/Parts.tsx";
import { Bar } from "../components/Score.tsx";
import { Table } from "../components/Table.tsx";
import { decimal } from "../lib/format.ts";

// Harness-Bench, arXiv 2605.27922v1, as published summaries give it. Tokens are in thousands.
const HARNESSES = [
  { name: "Codex (one model only)", combined: 80.4, completion: 86.5, tokens: 86.1, turns: 5.0 },
  { name: "NanoBot", combined: 76.2, completion: 81.6, tokens: 68.7, turns: 7.3 },
  { name: "Hermes", combined: 71.2, completion: 80.4, tokens: 139.7, turns: 22.6 },
  { name: "Moltis", combined: 68.8, completion: 78.4, tokens: 134.9, turns: 8.0 },
  { name: "NullClaw", combined: 64.4, completion: 75.9, tokens: 175.1, turns: 12.1 },
  { name: "ZeroClaw", combined: 61.4, completion: 69.9, tokens: 133.2, turns: 8.6 },
  { name: "OpenClaw", combined: 52.4, completion: 60.0, tokens: 82.1, turns: 5.0 },
];

const MODES = [
  { name: "Contract/format", percent: 36.4 },
  { name: "Tool/recovery", percent: 24.6 },
  { name: "Evidence/grounding", percent: 14.6 },
  { name: "Artifact commitment", percent: 11.1 },
  { name: "State/continuation", percent: 9.3 },
];

export const PaperTables = () => (
  <>
    <Section title="By harness">
      <Table
        label="The paper's results by harness"
        rows={HARNESSES}
        columns={[
          { title: "Harness", class: "tight", cell: (row) => row.name },
          { title: "Combined", class: "number", cell: (row) => <b>{decimal(row.combined)}</b> },
          { title: "Of 100", class: "wide minor", cell: (row) => <Bar share={row.combined / 100} /> },
          { title: "Completion", class: "number", cell: (row) => decimal(row.completion) },
          { title: "Tokens", class: "number", cell: (row) => `${decimal(row.tokens)}K` },
          { title: "Turns", class: "number", cell: (row) => decimal(row.turns) },
        ]}
      />
    </Section>
    <Section title="Why trajectories failed">
      <Table
        label="The paper's failure modes"
        rows={MODES}
        columns={[
          { title: "Failure mode", class: "tight", cell: (row) => row.name },
          { title: "Share", class: "number", cell: (row) => `${decimal(row.percent)}%` },
          { title: "Of all failed", class: "wide", cell: (row) => <Bar share={row.percent / 100} /> },
        ]}
      />
    </Section>
  </>
);
