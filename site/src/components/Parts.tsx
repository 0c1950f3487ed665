import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { whole } from "../lib/format.ts";

interface SectionProps {
  title: ComponentChildren;
  about?: ComponentChildren;
  id?: string;
  children: ComponentChildren;
}

export function Section({ title, about, id, children }: SectionProps) {
  return (
    <section id={id}>
      <h2>{title}</h2>
      {about && <p class="about">{about}</p>}
      {children}
    </section>
  );
}

export type Fact = [name: string, value: ComponentChildren];

/** `stats` is a strip of headline numbers; `facts` is a list of names and values. */
export function Facts({ facts, kind = "facts" }: { facts: Fact[]; kind?: "facts" | "stats" }) {
  return (
    <dl class={kind}>
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Makes its content only once it is opened. */
export function Disclosure(props: { summary: ComponentChildren; isOpen?: boolean; children(): ComponentChildren }) {
  const [isOpen, setOpen] = useState(props.isOpen ?? false);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{props.summary}</summary>
      {isOpen && props.children()}
    </details>
  );
}

/** The start of a long list, and a button for more of it. */
export function useFirst<Item>(items: readonly Item[], step: number): [Item[], ComponentChildren] {
  const [limit, setLimit] = useState(step);
  const left = items.length - limit;
  const more = left > 0 && (
    <button type="button" class="more" onClick={() => setLimit(limit * 3)}>
      Show more ({whole(left)} left)
    </button>
  );
  return [items.slice(0, limit), more];
}

export function Crumbs({ links }: { links: [href: string, name: string][] }) {
  return (
    <nav class="crumbs" aria-label="Breadcrumb">
      {links.map(([href, name]) => (
        <a key={href} href={href}>
          {name}
        </a>
      ))}
    </nav>
  );
}

export function Pair({ harness, model }: { harness: string; model: string }) {
  return (
    <>
      <bdi>{harness}</bdi> <span class="times">×</span> <bdi>{model}</bdi>
    </>
  );
}
