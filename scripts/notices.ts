import { readdirSync, readFileSync } from "node:fs";
import { packagePath } from "../sdk/installation.ts";

function noticeOf(folder: string): string {
  const read = (name: string) => readFileSync(packagePath(`${folder}/${name}`), "utf8");
  const { name, version, license = "see below" } = JSON.parse(read("package.json"));
  const texts = readdirSync(packagePath(folder)).filter((file) => /^(licen[cs]e|notice|copying)([.-]|$)/i.test(file));
  return [`${name} ${version} (${license})`, ...texts.map(read)].join("\n\n");
}

/** The licences of the libraries that these bundled files come from, which ask to travel with their code. */
export function noticesFor(files: readonly string[]): string {
  const folders = files.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
  const heading = "hb-submit holds these libraries. The source of each is in the npm package of its name.";
  return [heading, ...[...new Set(folders)].sort().map(noticeOf)].join(`\n\n${"=".repeat(80)}\n`);
}
