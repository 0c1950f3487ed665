import type { Trajectory } from "@hb/schemas/atif";
import type { Finding } from "@hb/schemas/grade";
import { useEffect, useMemo, useState } from "preact/hooks";
import { counted, whole } from "../lib/format.ts";
import { StepView } from "./StepView.tsx";
import { searchText, stepAnchor } from "./steps.ts";

/** Only this many steps are in the page at once, however long the trajectory. */
const PAGE_STEPS = 50;

interface View {
  query: string;
  page: number;
  /** The step that the address names. */
  linked: number | null;
}

function linkedView(): View | null {
  const id = Number(/^#step-([1-9]\d*)$/.exec(location.hash)?.[1]);
  return id ? { query: "", page: Math.floor((id - 1) / PAGE_STEPS), linked: id } : null;
}

function Pager({ page, pages, turnTo }: { page: number; pages: number; turnTo(page: number): void }) {
  if (pages < 2) return null;
  const turns: [string, number][] = [
    ["First", 0],
    ["Earlier", page - 1],
    ["Later", page + 1],
    ["Last", pages - 1],
  ];
  return (
    <div class="actions">
      {turns.map(([name, to]) => (
        <button key={name} type="button" disabled={to === page || to < 0 || to >= pages} onClick={() => turnTo(to)}>
          {name}
        </button>
      ))}
      <small>
        Page {page + 1} of {pages}
      </small>
    </div>
  );
}

export function TrajectoryView({ trajectory: { steps }, findings }: { trajectory: Trajectory; findings: Finding[] }) {
  const [view, setView] = useState<View>(() => linkedView() ?? { query: "", page: 0, linked: null });
  const { query, linked } = view;

  useEffect(() => {
    const follow = () => setView((last) => linkedView() ?? last);
    // A link to the step that the address already names changes no hash, and must still turn back to its page.
    const followAgain = ({ target }: MouseEvent) =>
      target instanceof HTMLAnchorElement && target.href === location.href && follow();
    const listening = new AbortController();
    addEventListener("hashchange", follow, listening);
    addEventListener("click", followAgain, listening);
    return () => listening.abort();
  }, []);

  useEffect(() => {
    const step = view.linked === null ? null : document.getElementById(stepAnchor(view.linked));
    step?.scrollIntoView();
    step?.focus({ preventScroll: true });
  }, [view]);

  const isSearching = query !== "";
  const texts = useMemo(() => (isSearching ? steps.map(searchText) : []), [steps, isSearching]);
  const found = isSearching ? steps.filter((_, at) => texts[at]?.includes(query.toLowerCase())) : steps;
  const pages = Math.ceil(found.length / PAGE_STEPS);
  const page = Math.max(0, Math.min(view.page, pages - 1));
  const findingsAt = Map.groupBy(findings, (finding) => finding.step);
  const turnTo = (to: number) => {
    setView({ query, page: to, linked: null });
    document.getElementById("trajectory")?.scrollIntoView();
  };
  return (
    <>
      <div class="filters">
        <label class="field search">
          <span>Find in all steps</span>
          <input
            type="search"
            value={query}
            onInput={(event) => setView({ query: event.currentTarget.value, page: 0, linked: null })}
          />
        </label>
        <Pager page={page} pages={pages} turnTo={turnTo} />
      </div>
      <p class="tally" role="status">
        {isSearching ? `Found in ${whole(found.length)} of ` : ""}
        {counted(steps.length, "step")}
      </p>
      <ol class="steps">
        {found.slice(page * PAGE_STEPS, (page + 1) * PAGE_STEPS).map((step) => (
          <StepView
            key={step.step_id}
            step={step}
            findings={findingsAt.get(step.step_id) ?? []}
            isLinked={step.step_id === linked}
          />
        ))}
      </ol>
      <Pager page={page} pages={pages} turnTo={turnTo} />
    </>
  );
}
