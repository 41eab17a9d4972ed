/** The file that holds the editor's notes, which a text editor may write too. */

import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { writing } from '../../../engine/node/files.ts';
import { writeOutput } from '../../../engine/node/output.ts';
import { PARTIAL } from '../../../engine/node/partial-file.ts';
import { readText } from '../../../engine/node/text-file.ts';
import { InputError } from '../../../formats/errors.ts';
import { inBytes, LIMITS } from '../../../formats/limits.ts';
import { shortHash } from '../../../formats/short-hash.ts';
import { lostLines } from '../../plugins/editor/merge.ts';
import type { Edits, NotesChange, NotesFile } from '../routes.ts';

export interface NotesPaths {
  notes: string;
  history: string;
}

/** It is on disk, since a text editor may save its old copy when no page is open, or `view` has stopped. */
interface History {
  /** What pages have made of the file since another program last wrote it. */
  latest?: Edits;
  overwritten: Edits[];
}

/** Of a notes file, or of a replay that has none. */
export function notesIdOf(path: string): string {
  return shortHash([resolve(path.endsWith(PARTIAL) ? path.slice(0, -PARTIAL.length) : path)]);
}

/** The file that the user named, or else a draft. Drafts are not in the cache, which people empty. */
export function notesPathsOf(id: string, named: string | undefined): NotesPaths {
  if (!/^[\da-f]{8}$/.test(id)) throw new InputError('There are no such notes.');
  const { XDG_STATE_HOME, APPDATA } = process.env;
  const stem = join(XDG_STATE_HOME || APPDATA || join(homedir(), '.local', 'state'), 'botreel', 'drafts', id);
  const isNamed = named !== undefined && id === notesIdOf(named);
  return { notes: isNamed ? named : `${stem}.txt`, history: `${stem}.history.json` };
}

function write(path: string, text: string): void {
  writing(path, () => mkdirSync(dirname(path), { recursive: true }));
  writeOutput(path, text, null);
}

/** Histories that could not be written last as long as the server, so that the notes are saved all the same. */
const unwritten = new Map<string, History>();

function readHistory(path: string): History {
  try {
    return unwritten.get(path) ?? (JSON.parse(readFileSync(path, 'utf8')) as History);
  } catch {
    return { overwritten: [] };
  }
}

function writeHistory(path: string, history: History): void {
  try {
    write(path, JSON.stringify(history));
    unwritten.delete(path);
  } catch {
    unwritten.set(path, history);
  }
}

/** Makes the change, unless the file has changed since its base, and gives what the file then holds. */
export function exchangeNotes(paths: NotesPaths, change?: NotesChange): NotesFile {
  let text = existsSync(paths.notes) ? readText(paths.notes) : '';
  const history = readHistory(paths.history);
  let { latest, overwritten } = history;
  if (latest && latest.text !== text) [latest, overwritten] = [undefined, [...overwritten, latest]];
  if (text === change?.base) {
    if (Buffer.byteLength(change.text) > LIMITS.textFileBytes)
      throw new InputError(`Notes may take ${inBytes(LIMITS.textFileBytes)}.`);
    if (change.text !== text) {
      write(paths.notes, change.text);
      latest = { base: latest?.base ?? text, text: change.text };
      text = change.text;
    }
    overwritten = overwritten.filter((edits) => !change.settled.includes(edits.text));
  }
  // Some programs empty a file before they write it, so words may come back by themselves.
  overwritten = overwritten.filter((edits) => lostLines(edits.base, edits.text, text).length > 0);
  if (JSON.stringify({ latest, overwritten }) !== JSON.stringify(history))
    writeHistory(paths.history, { latest, overwritten });
  return { text, overwritten };
}
