import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";

/** An HTTP server that never hangs up first: a harness may reuse a connection after a long command. */
export const patientServer = (listener: RequestListener): Server =>
  createServer({ keepAliveTimeout: 0, requestTimeout: 0 }, listener);

export const originOf = (server: Server): string => `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

/** Serves each listener on a free port of the host's loopback. */
export async function serveOnHost(listeners: Record<string, RequestListener>) {
  const origins: Record<string, string> = {};
  const servers: Server[] = [];
  for (const [name, listener] of Object.entries(listeners)) {
    const server = patientServer(listener).listen(0, "127.0.0.1");
    await once(server, "listening");
    origins[name] = originOf(server);
    servers.push(server);
  }
  const close = () => {
    for (const server of servers) server.close().closeAllConnections();
  };
  return { origins, close };
}
