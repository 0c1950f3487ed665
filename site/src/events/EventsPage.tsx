import type { BoardEvent } from "@hb/schemas/api/board";
import type { Page } from "@hb/schemas/api/common";
import { Await } from "../components/Await.tsx";
import { type Column, Table } from "../components/Table.tsx";
import { getJson } from "../lib/api.ts";
import { moment } from "../lib/format.ts";
import { readParams } from "../lib/hooks.ts";
import { runPage, withQuery } from "../lib/links.ts";

const COLUMNS: Column<BoardEvent>[] = [
  { title: "When", class: "short", cell: (event) => moment(event.at) },
  {
    title: "What",
    class: "text wide",
    cell: ({ type, message, reason, runId }) => (
      <>
        <span class="tag">{type.replaceAll("_", " ")}</span> <bdi>{message}</bdi>{" "}
        {runId && <a href={runPage(runId)}>See the run</a>}
        {reason && <p class="note">Reason: {reason}</p>}
      </>
    ),
  },
  { title: "By", class: "text", cell: ({ byOperator, actor }) => (byOperator ? "The operator" : <code>{actor}</code>) },
];

export const EventsPage = () => (
  <Await
    what="list of events"
    load={() => getJson<Page<BoardEvent>>("/events", { after: readParams().after, limit: 100 })}
  >
    {({ items, next }) => (
      <>
        {items.length > 0 ? (
          <Table label="Events" rows={items} columns={COLUMNS} />
        ) : (
          <div class="state">
            <strong>Nothing yet</strong>
            <p>
              When a run is withdrawn, hidden or graded again, or a submitter's standing changes, it is listed here.
            </p>
          </div>
        )}
        {next !== null && (
          <p class="actions">
            <a class="button" href={withQuery("/events/", { after: next })}>
              Earlier events
            </a>
          </p>
        )}
      </>
    )}
  </Await>
);
