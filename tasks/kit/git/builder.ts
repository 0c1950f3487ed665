import { encodeText } from "@hb/schemas/bytes";
import { concatBytes, hexToBytes } from "@noble/hashes/utils.js";
import type { Person } from "../names.ts";
import type { Edits, FileContent, Files } from "../workspace.ts";
import { type IndexEntry, writeIndex } from "./index-file.ts";
import { frame, idOf, loosePath, MODES, type ObjectType } from "./objects.ts";
import { store } from "./zlib.ts";

/** An odd step, so that commits do not all fall at one time of day. */
const SECONDS_BETWEEN_COMMITS = 26_477;

const CONFIG = `[core]
\trepositoryformatversion = 0
\tfilemode = true
\tbare = false
\tlogallrefupdates = true
\tautocrlf = false
[user]
\tname = Workspace User
\temail = user@workspace.example
[commit]
\tgpgsign = false
[tag]
\tgpgsign = false
[gc]
\tauto = 0
[maintenance]
\tauto = false
`;

export interface CommitPlan {
  message: string;
  author: Person;
  /** Changes to the files of the branch's last commit. */
  edits?: Edits;
  /** The branch that this commit merges in. `edits` must bring its changes. */
  merges?: string;
}

/** A merge that stopped at conflicts. */
export interface StoppedMerge {
  /** The branch that was being merged in, and the common ancestor. */
  theirs: string;
  base: string;
  /** What merged cleanly, and is staged. */
  staged: Edits;
  /** The working files that hold conflicts. */
  conflicts: Files;
}

function applyEdits(files: Files, edits: Edits): Files {
  const entries = Object.entries({ ...files, ...edits });
  return Object.fromEntries(entries.filter((entry): entry is [string, FileContent] => entry[1] !== null));
}

const byKey = ([a]: [string, unknown], [b]: [string, unknown]): number => Number(a > b) - Number(a < b);

/** Builds a repository whose bytes follow from its refs, objects and index entries alone. Paths are ASCII. */
export class GitBuilder {
  readonly #objects: Files = {};
  readonly #refs = new Map<string, string>();
  readonly #snapshots = new Map<string, Files>();
  readonly #blobs = new Map<FileContent, Pick<IndexEntry, "mode" | "id">>();
  #seconds: number;

  /** History starts on this day, such as `2026-03-09`. */
  constructor(day: string) {
    this.#seconds = Date.parse(day) / 1000;
  }

  /** The id of a branch's last commit. An id stands for itself. */
  tip(name: string): string {
    return this.#refs.get(`heads/${name}`) ?? name;
  }

  filesAt(name: string): Files {
    return this.#snapshots.get(this.tip(name)) ?? {};
  }

  branch(name: string, from: string): void {
    this.#refs.set(`heads/${name}`, this.tip(from));
  }

  deleteBranch(name: string): void {
    this.#refs.delete(`heads/${name}`);
  }

  /** Adds a commit to a branch, or starts the branch with it, and returns its id. */
  commit(branch: string, { message, author, edits = {}, merges }: CommitPlan): string {
    const files = applyEdits(this.filesAt(branch), edits);
    const parents = [this.#refs.get(`heads/${branch}`), merges && this.tip(merges)].filter(Boolean);
    const signature = this.#sign(author);
    const header = [`tree ${this.#writeTree(Object.entries(files))}`, ...parents.map((id) => `parent ${id}`)];
    const text = `${header.join("\n")}\nauthor ${signature}\ncommitter ${signature}\n\n${message.trim()}\n`;
    const id = this.#write("commit", encodeText(text));
    this.#snapshots.set(id, files);
    this.#refs.set(`heads/${branch}`, id);
    return id;
  }

  /** A lightweight tag, or with a note an annotated one. */
  tag(name: string, target: string, note?: { message: string; author: Person }): void {
    let id = this.tip(target);
    if (note) {
      const text = `object ${id}\ntype commit\ntag ${name}\ntagger ${this.#sign(note.author)}\n\n${note.message}\n`;
      id = this.#write("tag", encodeText(text));
    }
    this.#refs.set(`tags/${name}`, id);
  }

  /** The work tree and `.git`, with `branch` checked out. Spread other files over it to leave changes unstaged. */
  toFiles(branch: string, { staged = {}, merge }: { staged?: Edits; merge?: StoppedMerge } = {}): Files {
    const tree = applyEdits(this.filesAt(branch), { ...staged, ...merge?.staged, ...merge?.conflicts });
    const sides = merge ? [merge.base, branch, merge.theirs].map((name) => this.filesAt(name)) : [];
    const index = Object.entries(tree)
      .sort(byKey)
      .flatMap(([path, content]): IndexEntry[] => {
        if (merge?.conflicts[path] === undefined) return [{ path, stage: 0, ...this.#writeBlob(content) }];
        return sides.flatMap(({ [path]: version }, at) =>
          version === undefined ? [] : [{ path, stage: at + 1, ...this.#writeBlob(version) }],
        );
      });
    return {
      ...tree,
      ...this.#objects,
      ...Object.fromEntries([...this.#refs].map(([name, id]) => [`.git/refs/${name}`, `${id}\n`])),
      ".git/HEAD": `ref: refs/heads/${branch}\n`,
      ".git/config": CONFIG,
      ".git/info/exclude": "/.hb/\n",
      ".git/index": writeIndex(index),
      ...(merge && {
        ".git/ORIG_HEAD": `${this.tip(branch)}\n`,
        ".git/MERGE_HEAD": `${this.tip(merge.theirs)}\n`,
        ".git/MERGE_MODE": "",
        ".git/MERGE_MSG": `Merge branch '${merge.theirs}'\n`,
      }),
    };
  }

  #sign({ name, handle }: Person): string {
    this.#seconds += SECONDS_BETWEEN_COMMITS;
    return `${name} <${handle}@workspace.example> ${this.#seconds} +0000`;
  }

  #write(type: ObjectType, body: Uint8Array): string {
    const framed = frame({ type, body });
    const id = idOf(framed);
    this.#objects[loosePath(id)] ??= store(framed);
    return id;
  }

  #writeBlob(content: FileContent): Pick<IndexEntry, "mode" | "id"> {
    let blob = this.#blobs.get(content);
    if (!blob) {
      const isExecutable = typeof content === "object" && "executable" in content;
      const source = isExecutable ? content.executable : content;
      const id = this.#write("blob", typeof source === "string" ? encodeText(source) : source);
      blob = { mode: isExecutable ? MODES.executable : MODES.file, id };
      this.#blobs.set(content, blob);
    }
    return blob;
  }

  #writeTree(files: [string, FileContent][]): string {
    // Git sorts a folder as if its name ended in a slash.
    const children = new Map<string, [string, FileContent][]>();
    for (const [path, content] of files) {
      const name = path.slice(0, path.indexOf("/") + 1) || path;
      children.set(name, [...(children.get(name) ?? []), [path.slice(name.length), content]]);
    }
    const records = [...children].sort(byKey).flatMap(([name, inside]) => {
      const { mode, id } = name.endsWith("/")
        ? { mode: MODES.tree, id: this.#writeTree(inside) }
        : this.#writeBlob(inside[0]?.[1] ?? "");
      return [encodeText(`${mode.toString(8)} ${name.replace(/\/$/, "")}\0`), hexToBytes(id)];
    });
    return this.#write("tree", concatBytes(...records));
  }
}
