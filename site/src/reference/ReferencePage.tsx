import { Await } from "../components/Await.tsx";
import { Command } from "../components/Command.tsx";
import { Disclosure, Section } from "../components/Parts.tsx";
import { getJson } from "../lib/api.ts";
import { apiUrl } from "../lib/links.ts";
import { type Body, type Description, type Operation, outlineOf } from "./openapi.ts";

function BodyView({ title, body }: { title: string; body: Body }) {
  return Object.entries(body.content ?? {}).map(([type, { schema }]) => (
    <div key={type}>
      <h3>
        {title} <small>{type}</small>
      </h3>
      {schema && type.includes("json") && <pre>{outlineOf(schema)}</pre>}
    </div>
  ));
}

function OperationView({ description, parameters = [], requestBody, responses }: Operation) {
  const lines = parameters.map(
    ({ name, required, schema = {}, in: place }) =>
      `${name}${required ? "" : "?"}: ${outlineOf(schema)}  (in the ${place})`,
  );
  return (
    <div class="opened operation">
      {description && <p>{description}</p>}
      {lines.length > 0 && (
        <div>
          <h3>Parameters</h3>
          <pre>{lines.join("\n")}</pre>
        </div>
      )}
      {requestBody && <BodyView title="Request" body={requestBody} />}
      {Object.entries(responses).map(([status, body]) => (
        <BodyView key={status} title={status.startsWith("2") ? "Answer" : `Error (${status})`} body={body} />
      ))}
    </div>
  );
}

function Operations({ paths }: Description) {
  const all = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, operation })),
  );
  const groups = Map.groupBy(all, ({ method }) => (method === "get" ? "Reading" : "Submitting, with a signature"));
  return [...groups].map(([title, operations]) => (
    <Section key={title} title={title}>
      <div class="stack operations">
        {operations.map(({ path, method, operation }) => (
          <Disclosure
            key={`${method} ${path}`}
            summary={
              <>
                <span class="tag">{method.toUpperCase()}</span>
                <span class="route">
                  <code>{path}</code>
                  <small>{operation.summary}</small>
                </span>
              </>
            }
          >
            {() => <OperationView {...operation} />}
          </Disclosure>
        ))}
      </div>
    </Section>
  ));
}

export const ReferencePage = () => (
  <>
    <Command label="the command" text={`curl ${location.origin}${apiUrl("/leaderboard")}`} />
    <p class="note">
      This page is made from <a href={apiUrl("/openapi.json")}>openapi.json</a>. An error is an RFC 9457 problem with a
      stable <code>code</code>. A list gives <code>next</code>: pass it as <code>after</code> for the following page.
    </p>
    <Await what="description of the API" load={() => getJson<Description>("/openapi.json")}>
      {(description) => <Operations {...description} />}
    </Await>
  </>
);
