import { createApp } from "./app.ts";
import { boardOf, type Env, type Wake } from "./context.ts";
import { advanceRun } from "./grading/advance.ts";
import { logError } from "./log.ts";
import { sweep } from "./sweep.ts";

let app: ReturnType<typeof createApp> | undefined;

export default {
  fetch(request, env, context) {
    app ??= createApp();
    return app.fetch(request, env, context);
  },

  async queue(batch, env) {
    for (const message of batch.messages) {
      try {
        await advanceRun(boardOf(env), message.body.runId);
      } catch (error) {
        logError("grading_interrupted", error, { runId: message.body.runId });
        message.retry();
      }
    }
  },

  scheduled: (_controller, env) => sweep(boardOf(env)),
} satisfies ExportedHandler<Env, Wake>;
