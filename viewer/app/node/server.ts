import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { InputError, messageOf } from '../../../formats/errors.ts';
import { htmlDocument, markup } from '../../../formats/html.ts';
import {
  CATALOG_PATH,
  CHANGES_PATH,
  FOLLOW_QUERY,
  HABITS_PATH,
  LIVE_TYPE,
  REPLAYS_PATH,
} from '../catalog.ts';
import { BUILT } from '../../publish/node/built-viewer.ts';
import { habitEvents, type HabitSource } from './habit-events.ts';
import { EXPORT_PATH, NOTES_PATH } from '../../plugins/editor/routes.ts';
import { answerEditor, type EditorService } from './editor-routes.ts';
import { plainText, refusal, type Reply } from './reply.ts';

export interface ReplaySource extends HabitSource {
  /** Undefined unless the name is in the catalog. */
  read(name: string): Uint8Array | undefined;
  /** The bytes of a match that is still being played, as they come. Undefined for any other replay. */
  follow?(name: string, signal: AbortSignal): AsyncIterable<Uint8Array> | undefined;
  /** The module of a user's game. */
  gameScript?: string;
  editor?: EditorService;
}

export interface ViewServer {
  url: string;
  /** Tells the open pages to load their replays again, or to show why they have not changed. */
  refresh(problem?: string): void;
  close(): Promise<void>;
}

const HEADERS = {
  'Content-Security-Policy': "default-src 'self'; base-uri 'none'; form-action 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect y="1" width="16" height="14" rx="5" fill="#38a8ff"/><path d="M5 8h6" stroke="#0a0e1c" stroke-width="6" stroke-linecap="round"/><path d="M5.5 8h0m5 0h0" stroke="#fff" stroke-width="2.6" stroke-linecap="round"/></svg>`;

/** Modules run in order, so a user's game is known before the page opens a replay. */
function pageHtml(hasGame: boolean): string {
  const page = markup`<meta name="color-scheme" content="dark light">
<link rel="icon" href="/icon.svg">
${hasGame && markup`<script type="module" src="/game.js"></script>`}
<script type="module" src="/page.js"></script>
<botreel-page></botreel-page>`;
  return htmlDocument('botreel', page);
}

/** Any other name would be a site that pointed its own domain at this machine. A forwarded port may differ from ours. */
function isLoopback({ headers }: IncomingMessage): boolean {
  return /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i.test(headers.host ?? '');
}

/** No path is ever joined to a folder: a request can only pick from a list. */
function fixedReplies({ gameScript }: ReplaySource): Map<string, Reply> {
  const script = (body: string | Uint8Array): Reply => ({ type: 'text/javascript; charset=utf-8', body });
  const replies = new Map<string, Reply>([
    ['/', { type: 'text/html; charset=utf-8', body: pageHtml(gameScript !== undefined) }],
    ['/icon.svg', { type: 'image/svg+xml', body: ICON }],
  ]);
  if (gameScript !== undefined) replies.set('/game.js', script(gameScript));
  for (const name of readdirSync(BUILT.page)) {
    if (name.endsWith('.js')) replies.set(`/${name}`, script(readFileSync(join(BUILT.page, name))));
  }
  return replies;
}

function fromSource(source: ReplaySource, path: string, following: AbortSignal | undefined): Reply {
  try {
    if (path === CATALOG_PATH) return { type: 'application/json', body: JSON.stringify(source.catalog()) };
    if (path === NOTES_PATH && source.editor?.notes) return plainText(source.editor.notes.read());
    if (!path.startsWith(REPLAYS_PATH)) return refusal(404, 'Not found.');
    const name = decodeURIComponent(path.slice(REPLAYS_PATH.length));
    const pieces = following && source.follow?.(name, following);
    if (pieces) return { type: LIVE_TYPE, body: pieces };
    const body = source.read(name);
    return body ? { type: 'application/octet-stream', body } : refusal(404, 'Not found.');
  } catch (error) {
    return refusal(error instanceof InputError || error instanceof URIError ? 404 : 500, messageOf(error));
  }
}

/** Serves the viewer and the source's replays to this machine only. Port 0 takes any free one. */
export async function startServer(source: ReplaySource, port: number): Promise<ViewServer> {
  const replies = fixedReplies(source);
  const pages = new Set<ServerResponse>();
  let version = Date.now();
  let problem: string | undefined;
  const shown: ReplaySource = { ...source, catalog: () => ({ ...source.catalog(), problem }) };
  const server = createServer((request, response) => {
    const send = ({ status = 200, type, body }: Reply): void => {
      response.writeHead(status, { ...HEADERS, 'Content-Type': type });
      if (typeof body === 'string' || body instanceof Uint8Array) response.end(body);
      // The page reads the same bytes, and says what is wrong with them.
      else pipeline(body, response, () => undefined);
    };
    const [path = '', query] = request.url?.split('?') ?? [];
    const gone = new AbortController();
    response.on('close', () => gone.abort());
    if (!isLoopback(request)) return send(refusal(403, 'Open this page as localhost or 127.0.0.1.'));
    if (request.method === 'POST' && source.editor && [NOTES_PATH, EXPORT_PATH].includes(path))
      return void answerEditor(source.editor, request, gone.signal).then(send);
    if (request.method !== 'GET' && request.method !== 'HEAD')
      return send(refusal(405, 'Only GET is allowed.'));
    if (path === HABITS_PATH)
      return send({ type: 'text/event-stream', body: habitEvents(source, query, gone.signal) });
    if (path !== CHANGES_PATH)
      return send(
        replies.get(path) ?? fromSource(shown, path, query === FOLLOW_QUERY ? gone.signal : undefined),
      );
    response
      .writeHead(200, { ...HEADERS, 'Content-Type': 'text/event-stream' })
      .write(`data: ${version}\n\n`);
    pages.add(response.on('close', () => pages.delete(response)));
  });
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    const taken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const cause = taken ? 'another program is using it' : messageOf(error);
    throw new InputError(`Cannot listen on port ${port}: ${cause}. Choose another with --port.`);
  }
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    refresh(cause) {
      problem = cause;
      version++;
      for (const page of pages) page.write(`data: ${version}\n\n`);
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
