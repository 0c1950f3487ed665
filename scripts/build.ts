/** Builds the SDK, the site, the SDK's tarball and the Worker, or those that are named. What is current is skipped. */
import { z } from "zod";
import { ALL_TARGETS, buildTargets } from "./board/targets.ts";

const named = z.array(z.enum(ALL_TARGETS)).parse(process.argv.slice(2));
await buildTargets(named.length > 0 ? named : ALL_TARGETS);
