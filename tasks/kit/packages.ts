import type { Random } from "./random.ts";

const FIRSTS =
  "amber brisk cedar dapper ember fable gauze hazel indigo jetty kelp lumen mossy nimbus ochre pebble quill russet sable tundra umber vellum wicker zephyr".split(
    " ",
  );
const SECONDS =
  "archive cache codec config cron csv diff emitter fetch glob hash logger markup mime pool queue retry router schema stream template token tree yaml".split(
    " ",
  );

/** Different, made-up names of software packages. */
export const packageNames = (random: Random, count: number): string[] =>
  random.sample(
    FIRSTS.flatMap((first) => SECONDS.map((second) => `${first}-${second}`)),
    count,
  );
