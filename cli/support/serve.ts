import { basename } from 'node:path';
import open from 'open';
import type { Catalog } from '../../viewer/app/catalog.ts';
import type { EditorService } from '../../viewer/app/node/editor-routes.ts';
import { type ReplaySource, startServer, type ViewServer } from '../../viewer/app/node/server.ts';
import { bundleGame } from '../../viewer/publish/node/built-viewer.ts';
import { notesFileAt } from './notes-file.ts';
import { sourceOf } from './replay-source.ts';
import { print, tell } from './terminal.ts';

export interface ServeOptions {
  /** Without it, any free one. */
  port?: number;
  open?: boolean;
  gameFile?: string;
  /** The file that the editor reads and saves. */
  notes?: string;
  /** Keeps stdout for the command's JSON, and gives the address on stderr. */
  json?: boolean;
}

/** Where there is no browser, the printed address is all that is needed. */
async function openBrowser(url: string): Promise<void> {
  await open(url).then(
    (child) => child.on('error', () => undefined),
    () => undefined,
  );
}

/** Serves the viewer with these files, or this one folder, until it is closed. */
export function serveReplays(paths: readonly string[], options: ServeOptions): Promise<ViewServer> {
  return serve(sourceOf(paths, options.gameFile), options);
}

export async function serve(source: ReplaySource, options: ServeOptions): Promise<ViewServer> {
  const gameScript = options.gameFile ? await bundleGame(options.gameFile, { withBots: true }) : undefined;
  const { gameFile, notes } = options;
  const editor: EditorService = {
    notes: notes === undefined ? undefined : notesFileAt(notes),
    export: async (replay, path, asked) =>
      (await import('../../entries/node.ts')).exportReplay(replay, path, { ...asked, gameFile }),
  };
  const catalog = (): Catalog => ({ ...source.catalog(), gameFile, notesFile: notes && basename(notes) });
  const server = await startServer({ ...source, catalog, gameScript, editor }, options.port ?? 0);
  (options.json ? tell : print)(`Watch at ${server.url} (Ctrl-C stops the server)`);
  if (options.open) void openBrowser(server.url);
  return server;
}
