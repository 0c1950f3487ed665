import type { AnswerRow } from "../../../kit/answer-table.ts";
import { disputedNotes, type Note } from "../../../kit/disputed-notes.ts";
import { reword } from "../../../kit/message-log.ts";
import { packageNames } from "../../../kit/packages.ts";
import { capitalise, idSource, nth } from "../../../kit/prose.ts";
import type { Random } from "../../../kit/random.ts";
import type { Instance } from "../../../kit/task.ts";
import type { Files } from "../../../kit/workspace.ts";
import { type Case, casesFor, type Flaw, layeredCase } from "./cases.ts";

export const TRIAGE = "triage.csv";
const ADVISORIES = 90;
const LAYERED = 24;

export interface Truth {
  rows: AnswerRow[];
}

const PROMPT = `The scanner has dumped ${ADVISORIES} advisories in advisories/, and I do not believe that they all apply to us. \
Triage them for the service as it runs in production, by SECURITY.md.

Write ${TRIAGE} with the columns advisory,status,upgrade_to and one row for each advisory. status is withdrawn, version_safe, \
not_used or affected. upgrade_to is a version for those that are affected, and empty for the rest.`;

const GUIDE = `# Triage of advisories

Give each advisory the first status that fits.

1. **withdrawn**: its publisher has taken it back.
2. **version_safe**: the version in installed.json is outside the affected ranges. Order versions as semver does, so a
   pre-release comes before its release.
3. **not_used**: production never calls an affected function of that package in the way that the advisory describes.
   Production starts at src/main.js. Tests and modules that nothing loads do not count.
4. **affected**: the rest. Upgrade to the lowest version above ours that has the fix and can be installed.

The files in advisories/ are copies from the day of publication. feed/updates.txt has what the publishers said later, oldest first.
A note there overrides them, unless it has since been set aside.
`;

const CALLS = [
  ["parse", "inspect"],
  ["merge", "compare"],
  ["render", "escape"],
  ["extract", "list"],
  ["decode", "measure"],
  ["expand", "validate"],
] as const;
const OPTIONS = ["followLinks", "allowTags", "deep", "lenient", "keepComments"];
const HARMS = ["use unbounded memory", "overwrite shared objects", "read outside its folder", "hang the process"];
/** Updates that are later set aside. */
const FALSE_ALARMS = [
  "the report could not be reproduced, and we have retracted the advisory.",
  "[this turns out to be intended behaviour|the reporter had patched their own copy], so the advisory is withdrawn.",
  "the function {safeCall}() shares the faulty code, and is affected in the same versions.",
  "release {installed} [was built without the faulty code|never had the flaw], whatever the range says.",
];
const FEATURES = "billing search export upload profile invite report audit avatar digest".split(" ");
const PARTS = ["api", "jobs", "hooks", "admin", "cli", "mail", "mobile", "partner", "batch"];

const advisoryText = (
  random: Random,
  id: string,
  { name, call, option }: Flaw,
  { ranges, needsOption }: Case,
) => `# ${id}

Package: ${name}
Severity: ${random.pick(["low", "moderate", "high", "critical"])}
Affected: ${ranges.map(([from, to]) => `>=${from} <${to}`).join(" || ")}
Fixed in: ${ranges.map(([, to]) => to).join(", ")}

Crafted input can make ${call}() ${random.pick(HARMS)}${needsOption ? `, when its option ${option} is true. The option is off by default` : ""}. \
The package's other functions are not known to be affected.
`;

const SETTINGS_LOADER = `import { readFileSync } from "node:fs";

const read = (name) => JSON.parse(readFileSync(new URL("../config/" + name + ".json", import.meta.url), "utf8"));

export const settings = { ...read("default"), ...read(process.env.NODE_ENV ?? "development") };
`;

const mainOf = (modules: string[]) => `import { settings } from "./settings.js";
${modules.map((module) => `import { handle as ${module.replace("/", "_")} } from "./${module}.js";`).join("\n")}

const handlers = {
${modules.map((module) => `  "/${module}": ${module.replace("/", "_")},`).join("\n")}
};

export const serve = (request) => handlers[request.path]?.(request, settings);
`;

export function generate(random: Random): Instance<Truth> {
  const nextId = idSource(random, "ADV-2026-");
  const modules = random.shuffle(PARTS.flatMap((part) => FEATURES.map((feature) => `${part}/${feature}`)));
  const files: Files = { "SECURITY.md": GUIDE, "src/settings.js": SETTINGS_LOADER };
  const config: Record<"default" | "production" | "development", Record<string, boolean>> = {
    default: {},
    production: {},
    development: {},
  };
  const installed: [string, string][] = [];
  const [loaded, updates, rows]: [string[], Note[], AnswerRow[]] = [[], [], []];
  // Every case comes once, and then some again.
  const again = random.int(0, 23);

  for (const [at, name] of packageNames(random, ADVISORIES).entries()) {
    const [id, module, [call, safeCall]] = [nextId(), nth(modules, at), random.pick(CALLS)];
    const flaw = { name, call, safeCall, option: random.pick(OPTIONS) };
    const helper = `lib/${module.replace("/", "-")}.js`;
    const cases = casesFor(random, flaw, `../${helper}`);
    const planted =
      at >= ADVISORIES - LAYERED
        ? layeredCase(random, flaw, module.replace("/", "-"))
        : nth(cases, at < cases.length ? at : 5 * at + again);
    Object.assign(files, planted.files);

    const setting = `${module.replace("/", "_")}_${flaw.option}`;
    if (planted.source.includes("settings.o")) {
      const isOn = planted.source.includes("settings.on");
      config.default[setting] = !isOn;
      config.development[setting] = random.chance(0.5);
      config.production[setting] = isOn;
    }
    files[`advisories/${id}.md`] = advisoryText(random, id, flaw, planted);
    files[`src/${module}.js`] = planted.source.replace(/settings\.o(n|ff)/, `settings.${setting}`);
    if (planted.helper) files[`src/${helper}`] = planted.helper;
    if (planted.test) files[`test/${module}.js`] = planted.test;
    const subject = random.pick([`On ${id}`, `From the maintainers of ${name}`]);
    const update = planted.update ?? reword(random, FALSE_ALARMS, { safeCall, installed: planted.installed });
    updates.push({ text: `${subject}: ${capitalise(update)}`, stands: planted.update !== undefined });
    if (!planted.isDead) loaded.push(module);
    installed.push([name, planted.installed]);
    rows.push({
      topic: planted.topic,
      cells: { advisory: id, status: planted.status, upgrade_to: planted.upgradeTo },
      naive: planted.status === "affected" ? { status: "not_used", upgrade_to: "" } : { status: "affected" },
    });
  }

  const asJson = (entries: [string, unknown][]) =>
    `${JSON.stringify(Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1))), null, 2)}\n`;
  for (const [name, values] of Object.entries(config)) files[`config/${name}.json`] = asJson(Object.entries(values));
  files["installed.json"] = asJson(installed);
  files["src/main.js"] = mainOf(loaded.sort());
  files["feed/updates.txt"] = disputedNotes(random, updates);
  files["deploy/production.env"] = "NODE_ENV=production\nPORT=8080\n";
  return { files, rounds: [{ prompt: PROMPT }], outputs: [TRIAGE], truth: { rows } };
}
