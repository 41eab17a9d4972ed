import { existsSync } from 'node:fs';
import type { Recording } from '../../engine/game/game.ts';
import { aboutFile } from '../../engine/node/files.ts';
import { checkWritable, writeOutput } from '../../engine/node/output.ts';
import { readText } from '../../engine/node/text-file.ts';
import { notesFor } from '../../engine/replay/notes.ts';
import type { EditorService } from '../../viewer/app/node/editor-routes.ts';

/** The file's text, once it is known to fit the match. */
export function readNotesFile(path: string, recording: Recording): string {
  const text = readText(path);
  aboutFile(path, () => notesFor(recording, text));
  return text;
}

/** For the editor. The file need not be there yet, but must be one that can be written. */
export function notesFileAt(path: string): EditorService['notes'] {
  checkWritable(path, null);
  return {
    read: () => (existsSync(path) ? readText(path) : ''),
    write: (text) => writeOutput(path, text, null),
  };
}
