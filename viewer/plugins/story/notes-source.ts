import type { Recording } from '../../../engine/game/game.ts';
import { decodeText } from '../../../formats/decode-text.ts';
import { InputError } from '../../../formats/errors.ts';
import { inBytes, LIMITS } from '../../../formats/limits.ts';
import type { Notes } from '../../../formats/notes/read.ts';
import { notesOn } from '../../story/notes-on.ts';
import { fetchReplay } from '../../player/source.ts';

function textOf(holder: Element): string {
  const copy = (holder instanceof HTMLTemplateElement ? holder.content : holder).cloneNode(
    true,
  ) as ParentNode;
  // Highlighters put each line in an element, and some leave the line feeds out.
  for (const line of copy.querySelectorAll('br, div:not(:has(br, div))'))
    if (!line.textContent.endsWith('\n')) line.after('\n');
  return copy.textContent ?? '';
}

/**
 * The notes inside an element: its last code block, which is what site generators make of a fenced one, or a script or
 * template, or bare text. What does not start with # is something else, such as a fallback for readers without scripts.
 */
export function notesInside(element: HTMLElement): string | undefined {
  const holder = [...element.querySelectorAll('pre, template, script')].at(-1);
  // Some generators leave all that is inside HTML alone, the fence too.
  const text = holder ? textOf(holder) : element.textContent.replace(/^[ \t]*```.*$/gm, '');
  return /^\s*#/.test(text) ? text : undefined;
}

export async function fetchNotes(url: string): Promise<string> {
  const bytes = await fetchReplay(url);
  if (bytes.length <= LIMITS.textFileBytes) return decodeText(bytes);
  throw new InputError(`${url} is larger than the limit of ${inBytes(LIMITS.textFileBytes)}.`);
}

/** `source` names them in an error. */
export function notesFrom(recording: Recording, text: string, source: string): Notes {
  try {
    return notesOn(recording, text);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${source}: ${error.message}`) : error;
  }
}
