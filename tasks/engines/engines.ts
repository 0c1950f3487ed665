/** The metered WebAssembly that runs the agent's code. Each runtime loads it in its own way. */
export interface Engines {
  javascript: WebAssembly.Module;
  sqlite: WebAssembly.Module;
}
