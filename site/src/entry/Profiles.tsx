import type { Figures, Slice } from "@hb/schemas/figures";
import { Section } from "../components/Parts.tsx";
import { Bar, Score } from "../components/Score.tsx";
import { Table } from "../components/Table.tsx";
import { points, whole } from "../lib/format.ts";
import { CATEGORIES, keysOf, LAYERS, MODES } from "../lib/words.ts";

interface ProfileProps<Key extends string> {
  part: string;
  names: Record<Key, string>;
  slices: Partial<Record<Key, Slice>>;
}

function Profile<Key extends string>({ part, names, slices }: ProfileProps<Key>) {
  const rows = keysOf(names).flatMap((key) => {
    const slice = slices[key];
    return slice ? [{ name: names[key], ...slice }] : [];
  });
  return (
    <Section title={`By ${part.toLowerCase()}`}>
      <Table
        label={`Score by ${part.toLowerCase()}`}
        rows={rows}
        columns={[
          { title: part, cell: (row) => row.name },
          { title: "Score", class: "wide", cell: (row) => <Score estimate={row.score} /> },
          { title: "Tasks", class: "number minor", cell: (row) => row.tasks },
        ]}
      />
    </Section>
  );
}

function FailureModes({ failureModes }: Figures) {
  const rows = keysOf(MODES)
    .map((mode) => ({ mode, ...failureModes[mode] }))
    .filter(({ trials }) => trials > 0)
    .sort((a, b) => b.lost - a.lost);
  const most = rows[0]?.lost || 1;
  return (
    <Section title="Failure modes">
      {rows.length === 0 ? (
        <p class="panel">No trial that was handed in lost a point.</p>
      ) : (
        <Table
          label="Points lost by failure mode"
          rows={rows}
          columns={[
            { title: "Mode", class: "tight", cell: (row) => MODES[row.mode] },
            {
              title: "Against the largest",
              class: "wide losses minor",
              cell: (row) => <Bar share={row.lost / most} />,
            },
            { title: "Points lost", class: "number", cell: (row) => points(row.lost) },
            { title: "Trials", class: "number", cell: (row) => whole(row.trials) },
          ]}
        />
      )}
    </Section>
  );
}

export function Profiles({ figures }: { figures: Figures }) {
  return (
    <div class="halves">
      <Profile part="Category" names={CATEGORIES} slices={figures.categories} />
      <div>
        <Profile part="Layer" names={LAYERS} slices={figures.layers} />
        <FailureModes {...figures} />
      </div>
    </div>
  );
}
