import type { Page } from "@hb/schemas/api/common";
import type { ChangedFile, FileVersion } from "@hb/schemas/api/runs";
import { useMemo, useState } from "preact/hooks";
import { Await } from "../components/Await.tsx";
import { Disclosure, useFirst } from "../components/Parts.tsx";
import { getJson } from "../lib/api.ts";
import { bytes } from "../lib/format.ts";
import { diffOf } from "./diff.ts";

const OPEN_AT_FIRST = 3;

const OMISSIONS: Record<NonNullable<FileVersion["omitted"]>, string> = {
  binary: "It is not text. The trial's archive holds it.",
  too_large: "It is too large to show. The trial's archive holds it.",
  not_collected: "Its content was not collected.",
  link: "It is a link, and links are never followed.",
  special: "It is not a regular file.",
};

function Diff({ before, after }: { before: string; after: string }) {
  const lines = useMemo(() => diffOf(before, after), [before, after]);
  const [shown, more] = useFirst(lines, 40);
  if (lines.length === 0) return <p class="opened note">{after === "" ? "It is empty." : "Its text is unchanged."}</p>;
  return (
    <div class="diff">
      <pre>
        {shown.map(({ kind, text }, at) => (
          <span key={at} class={kind}>
            {text}
          </span>
        ))}
      </pre>
      {more}
    </div>
  );
}

function FileLine({ file: { round, path, before, after }, isOpen }: { file: ChangedFile; isOpen: boolean }) {
  const omitted = after?.omitted ?? before?.omitted;
  const summary = (
    <>
      <code>{path}</code>
      <span class="tags">
        <span class="tag">{before === null ? "New" : after === null ? "Deleted" : "Changed"}</span>
        {after?.executable && !before?.executable && <span class="tag">Made executable</span>}
        {round > 1 && <span class="tag">Round {round}</span>}
      </span>
      <small class="minor">{bytes((after ?? before)?.size)}</small>
    </>
  );
  return (
    <Disclosure summary={summary} isOpen={isOpen}>
      {() =>
        omitted ? (
          <p class="opened note">{OMISSIONS[omitted]}</p>
        ) : (
          <Diff before={before?.text ?? ""} after={after?.text ?? ""} />
        )
      }
    </Disclosure>
  );
}

/** One page of the changed files, and the pages that follow once they are asked for. */
export function Files({ route, after }: { route: string; after?: string }) {
  const [wantsMore, setWantsMore] = useState(false);
  return (
    <Await what="list of files" load={() => getJson<Page<ChangedFile>>(`${route}/files`, { after, limit: 50 })}>
      {({ items, next }) => (
        <>
          <div class="stack files">
            {items.length === 0 && <p class="opened note">The agent changed no file.</p>}
            {items.map((file, at) => (
              <FileLine key={`${file.round} ${file.path}`} file={file} isOpen={!after && at < OPEN_AT_FIRST} />
            ))}
          </div>
          {next !== null &&
            (wantsMore ? (
              <Files route={route} after={next} />
            ) : (
              <button type="button" class="more" onClick={() => setWantsMore(true)}>
                Show more files
              </button>
            ))}
        </>
      )}
    </Await>
  );
}
