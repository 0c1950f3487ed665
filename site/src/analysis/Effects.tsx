import type { Analyses, HarnessAnalysis } from "@hb/schemas/analyses";
import { dot, ruleX, ruleY, text } from "@observablehq/plot";
import { Chart, clipped } from "../components/Chart.tsx";
import { Section } from "../components/Parts.tsx";
import { type Column, Table } from "../components/Table.tsx";
import { range, signedPoints } from "../lib/format.ts";
import { keysOf, LAYERS } from "../lib/words.ts";

export function EffectChart({ harnesses }: Analyses) {
  const effects = harnesses.flatMap(({ harness, effect }) => (effect ? [{ harness, ...effect }] : []));
  const draw = () => ({
    height: Math.max(340, 60 + effects.length * 30),
    marginTop: 12,
    marginBottom: 44,
    marginLeft: 108,
    x: {
      label: "Points against the average harness",
      labelAnchor: "center" as const,
      percent: true,
      grid: true,
      nice: true,
      ticks: 6,
      tickFormat: (tick: number) => (tick > 0 ? `+${tick}` : `${tick}`.replace("-", "−")),
      inset: 14,
    },
    y: {
      label: null,
      domain: effects.map(({ harness }) => harness),
      tickSize: 0,
      tickFormat: (name: string) => clipped(name, 15),
    },
    marks: [
      ruleX([0], { stroke: "var(--edge)" }),
      ruleY(effects, {
        y: "harness",
        x1: "low",
        x2: "high",
        stroke: "var(--accent-soft)",
        strokeWidth: 8,
        strokeLinecap: "round",
      }),
      dot(effects, { y: "harness", x: "value", r: 5, fill: "var(--accent)", stroke: "var(--surface)" }),
      text(effects, {
        y: "harness",
        x: "value",
        text: ({ value }) => signedPoints(value),
        dy: -14,
        fill: "var(--ink)",
      }),
    ],
  });
  return (
    <Section title="Harness effects" about="With the model held fixed. Bars are 95% intervals.">
      {effects.length > 1 ? (
        <Chart label="Each harness's effect, as in the table of harnesses" draw={draw} />
      ) : (
        <p class="panel">This needs one model in two harnesses.</p>
      )}
    </Section>
  );
}

export function HarnessTable({ harnesses }: Analyses) {
  const layers = keysOf(LAYERS).map((layer): Column<HarnessAnalysis> => {
    return { title: LAYERS[layer], class: "number", cell: (row) => signedPoints(row.layers[layer]?.value) };
  });
  return (
    <Section
      title="Harnesses"
      about="In points. The last four columns are the effect on the tasks that lean on each layer of a harness."
    >
      <Table
        label="Effects by harness"
        rows={harnesses}
        columns={[
          { title: "Harness", class: "text", cell: (row) => <b>{row.harness}</b> },
          { title: "Effect", class: "number", cell: (row) => <b>{signedPoints(row.effect?.value)}</b> },
          { title: "95% interval", class: "tight", cell: ({ effect }) => effect && range(effect, signedPoints) },
          { title: "Over basic", class: "number", cell: (row) => signedPoints(row.lift?.value) },
          {
            title: "Models",
            class: "number",
            cell: ({ boundTo, models }) => (boundTo ? `only ${clipped(boundTo)}` : models),
          },
          ...layers,
        ]}
      />
    </Section>
  );
}
