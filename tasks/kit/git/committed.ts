import { once } from "../judge.ts";
import type { Check, Trial } from "../task.ts";
import { Repository } from "./repository.ts";

/** One reader for all of a trial's checks, so that each object is unpacked once. */
export const repositoryOf = once(({ files }: Pick<Trial, "files">) => new Repository(files));

/** The trial as it would look with a fresh checkout of `branch`: only committed work counts. */
export const committed = <Truth>(trial: Trial<Truth>, branch: string): Trial<Truth> => ({
  ...trial,
  files: repositoryOf(trial).checkout(`refs/heads/${branch}`),
});

export const onBranch = <Truth>(branch: string, check: Check<Truth>): Check<Truth> => ({
  ...check,
  judge: (trial) => check.judge(committed(trial, branch)),
});

/** Whether the agent's text is this commit's id, whole or shortened as git shortens it. */
export const namesCommit = (text: string, id: string): boolean => text.length >= 7 && id.startsWith(text.toLowerCase());
