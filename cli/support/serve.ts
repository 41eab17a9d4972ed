import open from 'open';
import { type ServerOptions, startServer, type ViewServer } from '../../viewer/app/node/server.ts';
import { print, tell } from './terminal.ts';

export interface ServeFlags extends ServerOptions {
  open?: boolean;
  /** Keeps stdout for the command's JSON, and gives the address on stderr. */
  json?: boolean;
}

/** Starts the viewer's server, and says where. Where there is no browser, that is all that is needed. */
export async function serveReplays(paths: readonly string[], flags: ServeFlags): Promise<ViewServer> {
  const server = await startServer(paths, flags);
  (flags.json ? tell : print)(`Watch at ${server.url} (Ctrl-C stops the server)`);
  const ignore = (): void => undefined;
  if (flags.open) open(server.url).then((child) => child.on('error', ignore), ignore);
  return server;
}
