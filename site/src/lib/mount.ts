import { type ComponentType, h, render } from "preact";

/** Astro's own islands start from an inline script, which the site's policy forbids. */
export function mount(component: ComponentType, id = "island"): void {
  const host = document.getElementById(id);
  if (!host) throw new Error(`The page has no #${id}`);
  host.replaceChildren();
  render(h(component, {}), host);
}
