import type { EntryRow } from "@hb/schemas/api/entries";
import { useState } from "preact/hooks";
import { type Bound, type Option, optionsOf, Search, Select, SuiteSelect } from "../components/Fields.tsx";
import { CATEGORIES, keysOf } from "../lib/words.ts";
import { SORTS } from "./view.ts";

export const FILTERS = ["q", "model", "harness", "category", "trust", "cost"];

const COSTS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5];
const TRUSTS: Option[] = [
  ["identified", "Identified or above"],
  ["official", "Official only"],
];

export function Filters({ entries, ...bound }: Bound & { entries: EntryRow[] }) {
  const [isOpen, setOpen] = useState(false);
  const inUse = FILTERS.filter((name) => name !== "q" && bound.params[name]).length;
  const sorts = keysOf(SORTS).flatMap((name): Option[] => (name === "score" ? [] : [[name, SORTS[name].title]]));
  return (
    <search class={isOpen ? "filters" : "filters folded"}>
      <Search label="Search" name="q" hint="Harness, model or submitter" {...bound} />
      <button type="button" class="phone-only" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        Filters{inUse > 0 && ` (${inUse})`}
      </button>
      <Select
        label="Model"
        name="model"
        none="All"
        options={optionsOf(entries.map((row) => row.model.id))}
        {...bound}
      />
      <Select
        label="Harness"
        name="harness"
        none="All"
        options={optionsOf(entries.map((row) => row.harness.name))}
        {...bound}
      />
      <Select label="Category" name="category" none="All" options={Object.entries(CATEGORIES)} {...bound} />
      <Select label="Trust" name="trust" none="Any" options={TRUSTS} {...bound} />
      <Select
        label="Highest cost a task"
        name="cost"
        none="Any"
        options={COSTS.map((cost) => [`${cost}`, `$${cost.toFixed(2)}`])}
        {...bound}
      />
      <SuiteSelect {...bound} />
      <div class="phone-only sorter">
        <Select
          label="Sort by"
          name="sort"
          none="Score"
          options={sorts}
          params={bound.params}
          setParams={(changes) => bound.setParams({ ...changes, order: "" })}
        />
      </div>
    </search>
  );
}
