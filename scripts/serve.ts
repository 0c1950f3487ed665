/** Serves the API and the site on 127.0.0.1 until it is stopped. */
import { serveCommand } from "./board/command.ts";

await serveCommand();
