/** What the server does for the editor: it keeps the notes in a file, and makes exports. */

import { existsSync, mkdirSync } from 'node:fs';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { writing } from '../../../engine/node/files.ts';
import { writeOutput } from '../../../engine/node/output.ts';
import { PARTIAL } from '../../../engine/node/partial-file.ts';
import { readText } from '../../../engine/node/text-file.ts';
import { InputError } from '../../../formats/errors.ts';
import { parseJson } from '../../../formats/json.ts';
import { inBytes, LIMITS } from '../../../formats/limits.ts';
import { readReplay } from '../../../formats/replay/read.ts';
import { shortHash } from '../../../formats/short-hash.ts';
import { EDITOR_FORMATS, type ExportNews, type NotesChange } from '../routes.ts';

/** The options of an export that a page may set. None of them names a file. */
const PAGE_OPTIONS = ['notes', 'turns', 'turn', 'highlights', 'width', 'height', 'theme', 'maxSize'];

/** Of a notes file, or of a replay that has none. */
export function notesIdOf(path: string): string {
  return shortHash([resolve(path.endsWith(PARTIAL) ? path.slice(0, -PARTIAL.length) : path)]);
}

/** The file that the user named, or else a draft. Drafts are not in the cache, which people empty. */
export function notesPathOf(id: string, named: string | undefined): string {
  if (named !== undefined && id === notesIdOf(named)) return named;
  if (!/^[\da-f]{8}$/.test(id)) throw new InputError('There are no such notes.');
  const { XDG_STATE_HOME, APPDATA } = process.env;
  return join(
    XDG_STATE_HOME || APPDATA || join(homedir(), '.local', 'state'),
    'botreel',
    'drafts',
    `${id}.txt`,
  );
}

/** Makes the change, unless the file has changed since its base, and gives what the file then holds. */
export function exchangeNotes(path: string, change?: NotesChange): string {
  const held = existsSync(path) ? readText(path) : '';
  if (held !== change?.base) return held;
  if (Buffer.byteLength(change.text) > LIMITS.textFileBytes)
    throw new InputError(`Notes may take ${inBytes(LIMITS.textFileBytes)}.`);
  writing(path, () => mkdirSync(dirname(path), { recursive: true }));
  writeOutput(path, change.text, null);
  return change.text;
}

/** The file is made in a folder of our own, and goes to the page, which has the browser save it. */
export async function exportForPage(
  form: FormData,
  gameFile: string | undefined,
  send: (news: ExportNews) => void,
  gone: AbortSignal,
): Promise<void> {
  const format = EDITOR_FORMATS.find((name) => name === form.get('format'));
  const [replay, asked] = [form.get('replay'), form.get('options')];
  if (!format || !(replay instanceof Blob) || typeof asked !== 'string')
    throw new InputError('The request needs a replay and a format.');
  const options = Object.entries(parseJson(asked, 'The options') ?? {}).filter(([name]) =>
    PAGE_OPTIONS.includes(name),
  );
  const { exportReplay } = await import('../../publish/node/export/export.ts');
  const folder = await mkdtemp(join(tmpdir(), 'botreel-export-'));
  try {
    const path = join(folder, `export.${format}`);
    await exportReplay(readReplay(new Uint8Array(await replay.arrayBuffer())), path, {
      ...Object.fromEntries(options),
      gameFile,
      onWarning: (warning) => send({ warning }),
      onProgress({ frame, total }) {
        gone.throwIfAborted();
        send({ percent: Math.floor((100 * frame) / total) });
      },
    });
    send({ file: (await readFile(path)).toString('base64') });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
