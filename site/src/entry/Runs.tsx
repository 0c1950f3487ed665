import type { Entry, EntryRow } from "@hb/schemas/api/entries";
import type { RunSummary } from "@hb/schemas/api/runs";
import { scoreOf } from "../board/view.ts";
import { Await } from "../components/Await.tsx";
import { Section } from "../components/Parts.tsx";
import { Score } from "../components/Score.tsx";
import { Table } from "../components/Table.tsx";
import { TrustLevel } from "../components/Trust.tsx";
import { getAll } from "../lib/api.ts";
import { day, points, whole } from "../lib/format.ts";
import { apiUrl, comparePage, entryPage, runPage } from "../lib/links.ts";
import { STATUSES, submitterName } from "../lib/words.ts";

const statusOf = ({ hidden, withdrawn, status }: RunSummary): string =>
  hidden ? "Hidden" : withdrawn ? "Withdrawn" : STATUSES[status];

const hasBundle = ({ hidden, withdrawn, status }: RunSummary): boolean =>
  status === "verified" && !hidden && !withdrawn;

export function Runs({ entry }: { entry: Entry }) {
  const counts = Object.entries(entry.runCounts).map(([name, count]) => `${whole(count)} ${name}`);
  const pooled = new Set(entry.pooledRuns);
  const countsOf = (run: RunSummary) =>
    pooled.has(run.id) ? "Yes" : ["No", ...run.notPooled.map(({ message }) => message)].join(": ");
  return (
    <Section title="Runs" about={`Runs are pooled, never picked, and every one is counted: ${counts.join(", ")}.`}>
      <Await what="list of runs" load={() => getAll<RunSummary>("/runs", { entry: entry.id })}>
        {(runs) => (
          <Table
            label="This entry's runs"
            rows={runs}
            first={20}
            columns={[
              { title: "Run", cell: (run) => <a href={runPage(run.id)}>{run.id.slice(0, 8)}</a> },
              { title: "Status", cell: statusOf },
              { title: "Score", class: "number", cell: (run) => points(run.score) },
              { title: "Trials", class: "number minor", cell: (run) => whole(run.trials) },
              { title: "In the figures", class: "minor", cell: countsOf },
              { title: "Date", class: "tight minor", cell: (run) => day(run.submittedAt ?? run.createdAt) },
              {
                title: "Bundle",
                cell: (run) => hasBundle(run) && <a href={apiUrl(`/runs/${run.id}/bundle`)}>Download</a>,
              },
            ]}
          />
        )}
      </Await>
    </Section>
  );
}

export function OtherSubmitters({ entry }: { entry: Entry }) {
  const { id, suite, configurationDigest: configuration } = entry;
  const load = async () =>
    (await getAll<EntryRow>("/entries", { suite, configuration })).filter((row) => row.id !== id);
  return (
    <Section
      title="Other submitters"
      about="Results for this exact configuration. They never move this entry's figures."
    >
      <Await what="list of entries" load={load}>
        {(rows) =>
          rows.length === 0 ? (
            <p class="panel">Nobody else has run it yet.</p>
          ) : (
            <Table
              label="Other submitters' results"
              rows={rows}
              first={10}
              columns={[
                {
                  title: "Submitter",
                  class: "text",
                  cell: (row) => <a href={entryPage(row.id)}>{submitterName(row.submitter)}</a>,
                },
                { title: "Trust", cell: (row) => <TrustLevel trust={row.submitter.trust} /> },
                { title: "Score", class: "wide", cell: (row) => <Score estimate={scoreOf(row)} /> },
                { title: "Tasks", class: "number", cell: (row) => row.tasks },
                { title: "Difference", cell: (row) => <a href={comparePage(id, row.id)}>Compare</a> },
              ]}
            />
          )
        }
      </Await>
    </Section>
  );
}
