import type { Recording } from '../../engine/game/game.ts';
import { notesFor } from '../../engine/replay/notes.ts';
import type { Notes } from '../../formats/notes/read.ts';
import { overlaid } from './passages.ts';

/** The notes of a text, with those of the replay's own that they leave room for. */
export function notesOn(recording: Recording, text: string): Notes {
  const { title = recording.header.title, notes } = notesFor(recording, text);
  return { title, notes: overlaid(recording.header.captions ?? [], notes) };
}
