import { mkdtemp, readFile, rm } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { InputError, messageOf } from '../../../formats/errors.ts';
import { parseJson } from '../../../formats/json.ts';
import { inBytes, LIMITS } from '../../../formats/limits.ts';
import type { Replay } from '../../../formats/replay/model.ts';
import { readReplay } from '../../../formats/replay/read.ts';
import { EDITOR_FORMATS, EDITOR_OPTIONS, EXPORT_PATH, type ExportNews } from '../../plugins/editor/routes.ts';
import type { ExportOptions } from '../../publish/node/export/options.ts';
import { plainText, refusal, type Reply } from './reply.ts';

/** What the server does for the editor. */
export interface EditorService {
  /** The one file that the page may change, if the user named one. */
  notes?: { read(): string; write(text: string): void };
  export(replay: Replay, path: string, options: ExportOptions): Promise<void>;
}

const MOST_BYTES = LIMITS.fileBytes + LIMITS.textFileBytes;

function field(form: FormData, name: string): string {
  const value = form.get(name);
  // A form sends each line feed as CRLF.
  if (typeof value === 'string') return value.replaceAll('\r\n', '\n');
  throw new InputError(`The request has no ${name}.`);
}

function saveNotes({ notes }: EditorService, form: FormData): Reply {
  if (!notes) return refusal(404, 'No notes file was named. Start view with --notes.');
  const text = field(form, 'text');
  if (text.length > LIMITS.textFileBytes)
    throw new InputError(`Notes may take ${inBytes(LIMITS.textFileBytes)}.`);
  const linesOf = (content: string): string => content.replace(/\r\n?/g, '\n');
  if (linesOf(notes.read()) !== field(form, 'base'))
    return refusal(409, 'The file has changed since the editor read it.');
  notes.write(text);
  return plainText('Saved.');
}

/** The file is made in a folder of our own, and goes to the page, which has the browser save it. */
async function exportFrom(
  service: EditorService,
  form: FormData,
  tell: (news: ExportNews) => void,
  gone: AbortSignal,
): Promise<void> {
  const [format, replay] = [EDITOR_FORMATS.find((name) => name === form.get('format')), form.get('replay')];
  if (!format || !(replay instanceof Blob)) throw new InputError('The request needs a replay and a format.');
  const asked = Object.entries(parseJson(field(form, 'options'), 'The options') ?? {});
  const options = Object.fromEntries(
    asked.filter(([name]) => EDITOR_OPTIONS.some((allowed) => allowed === name)),
  );
  const folder = await mkdtemp(join(tmpdir(), 'botreel-export-'));
  try {
    const path = join(folder, `export.${format}`);
    await service.export(readReplay(new Uint8Array(await replay.arrayBuffer())), path, {
      ...options,
      onWarning: (warning) => tell({ warning }),
      onProgress({ frame, total }) {
        gone.throwIfAborted();
        tell({ percent: Math.floor((100 * frame) / total) });
      },
    });
    tell({ file: (await readFile(path)).toString('base64') });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Answers a POST to one of the editor's paths. */
export async function answerEditor(
  service: EditorService,
  request: IncomingMessage,
  gone: AbortSignal,
): Promise<Reply> {
  const { origin, host, 'content-type': type = '', 'content-length': length } = request.headers;
  // Any site can post a form to this machine, but the browser says which one did.
  if (origin !== `http://${host}`) return refusal(403, 'Only the page of this server may ask for that.');
  if (!(Number(length) <= MOST_BYTES)) return refusal(413, `A request may take ${inBytes(MOST_BYTES)}.`);
  try {
    const form = await new Response(Readable.toWeb(request) as ReadableStream, {
      headers: { 'Content-Type': type },
    }).formData();
    if (request.url !== EXPORT_PATH) return saveNotes(service, form);
    const body = new PassThrough();
    const tell = (news: ExportNews): void => void body.write(`${JSON.stringify(news)}\n`);
    void exportFrom(service, form, tell, gone)
      .catch((error: unknown) => tell({ error: messageOf(error) }))
      .finally(() => body.end());
    return { type: 'application/x-ndjson', body };
  } catch (error) {
    return refusal(400, messageOf(error));
  }
}
