import type { Engines } from "@hb/tasks/engines/engines";
import javascript from "../../tasks/engines/dist/javascript.wasm";
import sqlite from "../../tasks/engines/dist/sqlite.wasm";

export const ENGINES: Engines = { javascript, sqlite };
