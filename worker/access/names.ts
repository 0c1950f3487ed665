import { BoardError } from "@hb/schemas/errors";
import { nameSkeleton } from "@hb/schemas/submitter";
import { eq } from "drizzle-orm";
import type { Board } from "../context.ts";
import { touchBoard } from "../db/queries.ts";
import { names, submitters } from "../db/schema.ts";
import { enrol, type Signer } from "./submitters.ts";

const OPERATORS_WORDS = ["official", "operator", "harness board"];
const LIKE_AN_ID = /^[0-9a-f]{8,}$/i;

const speaksForBoard = (name: string): boolean =>
  nameSkeleton(name) === nameSkeleton("admin") ||
  OPERATORS_WORDS.some((word) => nameSkeleton(name).includes(nameSkeleton(word)));

async function whyTaken({ db }: Board, signer: Signer, name: string): Promise<string | null> {
  if (LIKE_AN_ID.test(name)) return "looks like a submitter's id";
  if (speaksForBoard(name) && !signer.isOperator) return "could pass for the operator's";
  const holder = await db
    .select()
    .from(names)
    .where(eq(names.skeleton, nameSkeleton(name)))
    .get();
  return holder && holder.submitterId !== signer.submitter.id ? "is another submitter's, or looks like it" : null;
}

export async function requireFreeName(board: Board, signer: Signer, name: string): Promise<void> {
  const why = await whyTaken(board, signer, name);
  if (why) throw new BoardError("name_taken", `The name ${JSON.stringify(name)} ${why}. Choose another`);
}

/** Gives the signer the name, if it is free. */
export async function takeName(board: Board, signer: Signer, name: string): Promise<boolean> {
  const { db } = board;
  const { id } = signer.submitter;
  if (signer.submitter.name === name) return true;
  if (await whyTaken(board, signer, name)) return false;
  await db
    .insert(names)
    .values({ skeleton: nameSkeleton(name), submitterId: id })
    .onConflictDoNothing();
  // Another submitter may have taken it in between.
  if (await whyTaken(board, signer, name)) return false;
  await db.batch([
    ...enrol(board, signer),
    db.update(submitters).set({ name }).where(eq(submitters.id, id)),
    touchBoard(board),
  ]);
  return true;
}
