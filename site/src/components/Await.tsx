import type { ComponentChildren } from "preact";
import { NotFound } from "../lib/api.ts";
import { type Loading, useLoad } from "../lib/hooks.ts";

interface StateProps<Value> {
  /** What is loaded, such as "run". */
  what: string;
  /** The page has no other heading. */
  isPage?: boolean;
  children(value: Value): ComponentChildren;
}

function Failure({ what, isPage, error, retry }: { what: string; isPage?: boolean; error: Error; retry(): void }) {
  const isMissing = error instanceof NotFound;
  const Heading = isPage ? "h1" : "strong";
  return (
    <div class="state" role="alert">
      <Heading>{isMissing ? `No such ${what}` : "The board is not answering"}</Heading>
      <p>{isMissing ? error.message : `The ${what} could not be loaded (${error.message}).`}</p>
      {isMissing ? (
        <a class="button" href="/">
          Back to the board
        </a>
      ) : (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

/** Shows what has been loaded, or why it is not there. */
export function Loaded<Value>({ loading, what, isPage, children }: StateProps<Value> & { loading: Loading<Value> }) {
  const { value, error, reload } = loading;
  if (value !== undefined) return <>{children(value)}</>;
  if (error) return <Failure what={what} isPage={isPage} error={error} retry={reload} />;
  return (
    <div class="skeleton" role="status" aria-busy="true">
      <span class="unseen">Loading the {what}</span>
    </div>
  );
}

export function Await<Value>({ load, on, ...rest }: StateProps<Value> & { load(): Promise<Value>; on?: string }) {
  return <Loaded loading={useLoad(load, on)} {...rest} />;
}

/** A part of the address without which the page has nothing to show. */
export function required(value: string | undefined, name: string): string {
  if (value === undefined) throw new NotFound(`The address has no “${name}”.`);
  return value;
}
