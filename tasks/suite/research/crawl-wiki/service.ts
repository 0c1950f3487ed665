import type { Service, ServiceResponse } from "../../../kit/service.ts";
import type { Truth } from "./generate.ts";
import { link, type Page } from "./wiki.ts";

export type State = Page[];

const html = (status: number, title: string, body: string, headers: Record<string, string> = {}): ServiceResponse => ({
  status,
  headers: { "content-type": "text/html; charset=utf-8", ...headers },
  body: `<!doctype html>\n<title>${title}</title>\n<h1>${title}</h1>\n${body}\n`,
});

function search(pages: State, query: string): ServiceResponse {
  const words = query
    .toLowerCase()
    .split(/[\s_]+/)
    .filter(Boolean);
  if (words.length === 0) return html(400, "Search", "<p>Give some words of a title: /search?q=words</p>");
  const found = pages.filter(
    ({ title, path, redirect }) =>
      !redirect && !path.includes("?") && words.every((word) => title.toLowerCase().includes(word)),
  );
  return html(
    200,
    "Search",
    found.map(({ title, path }) => `<p>${link(title, path)}</p>`).join("\n") || "<p>No title matches.</p>",
  );
}

export const service: Service<Truth, State> = {
  start: (truth) => truth.pages,
  handle(pages, { method, path, query }) {
    if (method !== "GET" && method !== "HEAD")
      return html(405, "Read only", "<p>Sign in to edit.</p>", { allow: "GET, HEAD" });
    if (path === "/search") return search(pages, query.get("q") ?? "");
    const page = pages.find((one) => one.path === `${path}?${query}`) ?? pages.find((one) => one.path === path);
    if (!page) return html(404, "No such page", `<p>It may have been renamed. See ${link("Help")}.</p>`);
    if (page.redirect)
      return html(301, "Moved", `<p>${link("Continue", page.redirect)}</p>`, { location: page.redirect });
    if (page.outages) {
      page.outages--;
      return html(503, "Busy", "<p>The page could not be rendered. Please try again.</p>", { "retry-after": "0" });
    }
    return html(200, page.title, page.html ?? "");
  },
};
