import { escapeXml } from "../../../kit/xml.ts";

export interface Page {
  /** With its query, where it has one. */
  path: string;
  title: string;
  html?: string;
  redirect?: string;
  /** How many requests fail before one is answered. */
  outages?: number;
}

export const pathOf = (title: string): string => `/wiki/${title.replaceAll(" ", "_")}`;

export const link = (title: string, path = pathOf(title)): string =>
  `<a href="${escapeXml(path)}">${escapeXml(title)}</a>`;

export const page = (title: string, paragraphs: string[], path = pathOf(title)): Page => ({
  path,
  title,
  html: paragraphs.map((paragraph) => `<p>${paragraph}</p>`).join("\n"),
});

export const OWNERS = [
  "It is looked after by {team}.",
  "{former} built it, and later handed it to {team}.",
  "{team} owns it; {former} is only its heaviest user.",
];
export const RETENTIONS = [
  "Backups are kept for {days} days, and logs for {other}.",
  "We can restore it to any point in the last {weeks} weeks.",
  "Backups used to last {other} days, until that was changed to {days}.",
];
export const SUPERSEDED = [
  "Nobody has kept this page up since the migration. What is true today is at {link}.",
  "The above is left for the record; {link} replaces it.",
];
export const RETIRED = [
  "It was switched off for good last spring.",
  "Its last user has moved away, and the servers have gone back to the pool.",
];
export const LIVING = [
  "It runs in production.",
  "There was a plan to switch it off, since dropped.",
  "It serves live traffic, and will until its replacement is ready.",
];
export const MERGED = [
  "This team has been wound up. Everything that it ran went to {link}.",
  "We are now part of {link}, who have taken on all of our services.",
];
export const STAYING = [
  "We share an office with {link}, but run our own services.",
  "A merger with {link} was talked about and turned down.",
];

export const HELP = [
  "Anyone may edit. An edit counts only once it has been reviewed; each page's footer says whether it has been.",
  "Pages get renamed, and old links are not always mended. Search by title at /search?q=words.",
  "The list of services is kept by hand, and lags behind. Newer services are linked from the pages of their teams.",
];
