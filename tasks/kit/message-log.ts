import { phrase } from "./prose.ts";
import type { Random } from "./random.ts";

/** One of several wordings, with one choice taken from each `[this|that]` in it, and filled in. */
export function reword(random: Random, wordings: readonly string[], values: Record<string, string | number> = {}) {
  const chosen = random
    .pick(wordings)
    .replace(/\[([^[\]]*)\]/g, (_, choices: string) => random.pick(choices.split("|")));
  return phrase(random, [chosen], values);
}

/**
 * Shuffles threads into one log, each keeping its own order. The message at index 0 is number 1. In a message, `$first`
 * and `$previous` become the numbers of its thread's first message and of the one before it.
 */
export function mixThreads(random: Random, threads: readonly (readonly string[])[]): string[] {
  const turns = threads.flatMap((messages) => {
    const thread = { messages, numbers: [] as number[] };
    return messages.map(() => thread);
  });
  return random.shuffle(turns).map(({ messages, numbers }, at) => {
    const text = (messages[numbers.length] ?? "")
      .replaceAll("$first", String(numbers[0]))
      .replaceAll("$previous", String(numbers.at(-1)));
    numbers.push(at + 1);
    return text;
  });
}
