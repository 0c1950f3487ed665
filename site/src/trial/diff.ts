import { structuredPatch } from "diff";

export interface DiffLine {
  kind: "hunk" | "added" | "removed" | "kept";
  text: string;
}

/** The search for the shortest diff is quadratic in its length. Past this, the file is shown as replaced. */
const MAX_EDITS = 1_000;

const linesOf = (text: string, sign: string): string[] =>
  text === ""
    ? []
    : text
        .replace(/\n$/, "")
        .split("\n")
        .map((line) => sign + line);

const classify = (text: string): DiffLine => ({
  kind: text[0] === "+" ? "added" : text[0] === "-" ? "removed" : "kept",
  text,
});

export function diffOf(before: string, after: string): DiffLine[] {
  const patch =
    before && after
      ? structuredPatch("", "", before, after, "", "", { context: 3, maxEditLength: MAX_EDITS })
      : undefined;
  if (!patch) return [...linesOf(before, "-"), ...linesOf(after, "+")].map(classify);
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }): DiffLine[] => [
    { kind: "hunk", text: `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@` },
    ...lines.map(classify),
  ]);
}
