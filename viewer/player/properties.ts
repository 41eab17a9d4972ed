// The element's attributes, and the settings that follow from them.

import type { PropertyDeclarations } from 'lit';
import type { Recording } from '../../engine/game/game.ts';
import { readTurns } from '../../formats/notes/model.ts';
import type { Turns } from '../../formats/replay/model.ts';
import { numberIn } from './place.ts';
import type { PlayerElement } from './plugin.ts';
import type { PlayerState, Settings } from './state.ts';

export const PROPERTIES: PropertyDeclarations = {
  src: {},
  turn: { noAccessor: true, converter: (text) => numberIn(text) ?? 0 },
  turns: {},
  notes: {},
  camera: {},
  viewpoint: {},
  ids: { type: Boolean },
  coordinates: { type: Boolean },
  speed: { converter: (text) => numberIn(text) ?? 1 },
  theme: {},
  unit: { converter: (text) => numberIn(text) ?? null },
  autoplay: { type: Boolean },
  loop: { type: Boolean },
  debug: { type: Boolean, reflect: true },
  editing: { type: Boolean },
  noControls: { type: Boolean, attribute: 'no-controls', reflect: true },
};

/** It tells the page's author of a list that cannot be followed as it stands. */
function readTurnsAttribute(text: string | null, { start, end }: Recording): Turns[] | undefined {
  if (!text) return undefined;
  const warn = (problem: string): void => console.warn(`botreel-player: turns="${text}" ${problem}.`);
  const ranges = readTurns(String(text));
  const given = ranges?.flatMap(({ from, to }) => [from || Infinity, to]).filter((turn) => turn < Infinity);
  if (!ranges) warn('is ignored. Give the turns as A-B, such as 10-30 or 20-22,84-86');
  else if (ranges.some(({ from, to }) => from > to)) warn('runs backwards');
  else if (given!.some((turn) => turn <= start || turn > end))
    warn(`reaches outside the replay, which has turns ${start + 1} to ${end}`);
  return ranges;
}

/** The properties that the story reads, and all on which it depends which plug-ins are wanted. */
export const FOR_STORY = ['notes', 'camera', 'viewpoint'] as const;
export const FOR_PLUGINS = ['debug', 'editing', ...FOR_STORY] as const;

type NotesSource = Pick<PlayerElement, 'notes' | 'childElementCount' | 'textContent'>;

type Properties = Pick<Settings, 'ids' | 'coordinates'> &
  NotesSource & {
    turns: string | null;
    debug: boolean;
    viewpoint: number | string | null;
  };

/** Whether the element names a notes file, or has content that may be notes. */
export function mayHaveNotes({ notes, childElementCount, textContent }: NotesSource): boolean {
  return Boolean(notes || childElementCount || textContent.trim());
}

/** The settings that follow from those of the element's properties that are new. */
export function readSettings(
  element: Properties,
  { recording }: PlayerState,
  isNew: (name: keyof Properties) => boolean,
): Partial<Settings> {
  const { ids, coordinates, turns, debug, viewpoint } = element;
  const player = (viewpoint ?? '') === '' ? undefined : Number(viewpoint);
  return {
    ...(isNew('ids') && { ids }),
    ...(isNew('coordinates') && { coordinates }),
    ...(isNew('turns') && { turns: readTurnsAttribute(turns, recording) }),
    ...(isNew('notes') && { awaitsNotes: mayHaveNotes(element) }),
    ...(isNew('debug') && { mode: debug ? 'debug' : 'watch' }),
    ...(isNew('viewpoint') && { viewpoint: player, chosenViewpoint: undefined }),
  };
}
