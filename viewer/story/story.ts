import type { Recording } from '../../engine/game/game.ts';
import { endOfPhase } from '../../engine/replay/position.ts';
import { mergeNotes, overlap } from '../../formats/notes/model.ts';
import type { Framing, Note, Turns } from '../../formats/replay/model.ts';
import type { Annotations } from './annotations.ts';
import type { Camera } from './camera.ts';
import { LIMITS } from '../../formats/limits.ts';

/** What holds wherever no note says otherwise. */
export interface Defaults extends Pick<Note, 'camera' | 'ids' | 'coordinates'> {
  /** Where the board is too small to see whole, or even a whole fight. */
  hero?: Framing;
}

/** All that is told on one turn. */
export interface TurnStory extends Annotations {
  /** The author's, or else the title of a highlight. */
  notes: Note[];
  /** The same object for as long as the camera stays. */
  camera: Framing | undefined;
}

/** A wait before a turn. */
export interface Hold {
  turn: number;
  seconds: number;
  /** The part of that which the author asked for. The rest is for reading. */
  pauseSeconds: number;
  /** Whether a reader who can is left to play on. */
  pauses: boolean;
}

/** In seconds: a glance, and then about 200 words a minute. */
const GLANCE = 0.8;
const PER_CHARACTER = 0.055;
/** Of a highlight's units. More names would hide the fight. */
const MOST_NAMED = 3;
/** How long `@pause` lasts where nobody can press play. */
const PAUSE = 2;
/** How many times longer the decisive phase of a highlight lasts. */
export const SLOW_MOTION = 3;

export function readingSeconds(text: string): number {
  return text === '' ? 0 : GLANCE + PER_CHARACTER * text.length;
}

export function titleSeconds(title = ''): number {
  return Math.max(1.6, readingSeconds(title));
}

/** A match's notes, written and generated, turn by turn. The element and every export tell it from here. */
export class Story {
  /** Each generated note's view of its action. */
  private readonly closeUps: Map<Note | undefined, Framing | undefined>;

  constructor(
    private readonly recording: Recording,
    camera: Camera,
    private readonly notes: readonly Note[],
    private readonly defaults: Defaults,
  ) {
    this.closeUps = new Map(notes.map((note) => [note, camera.around(note.generated?.focus ?? [])]));
  }

  /** The stretches that play slowly, from one position to another. */
  get slow(): { start: number; end: number }[] {
    const phases = this.recording.game.phases.length;
    return this.notes.flatMap(({ to, generated: { phase } = {} }) =>
      phase === undefined
        ? []
        : { start: endOfPhase(to, phase - 1, phases), end: endOfPhase(to, phase, phases) },
    );
  }

  at(turn: number): TurnStory {
    const here = this.notes.filter((note) => overlap(note, { from: turn, to: turn }));
    const own = here.filter(({ generated }) => !generated).slice(-LIMITS.notesOnATurn);
    const highlight = here.find(({ generated }) => generated);
    const all = [this.defaults, ...own];
    const marks = own.flatMap((note) => note.marks ?? []);
    const concerned = marks.length > 0 ? [] : (highlight?.generated!.units ?? []);
    return {
      notes: mergeNotes({ notes: highlight ? [highlight] : [] }, { notes: own }).notes,
      camera:
        all.findLast(({ camera }) => camera)?.camera ?? this.defaults.hero ?? this.closeUps.get(highlight),
      shapes: own.flatMap((note) => note.shapes ?? []),
      marks: concerned.length > MOST_NAMED ? [] : [...marks, ...concerned],
      rings: concerned,
      ids: all.some(({ ids }) => ids),
      coordinates: all.some(({ coordinates }) => coordinates),
    };
  }

  /** Playing waits where a note begins: for its pause, and for as long as reading takes longer than its turns. */
  holdsIn(passage: Turns, turnSeconds: number): Hold[] {
    const holds = new Map<number, Hold>();
    for (const { from, to, title, text = '', pause = 0 } of this.notes.filter((note) =>
      overlap(note, passage),
    )) {
      const turn = Math.max(from, passage.from);
      const earlier = holds.get(turn);
      // Notes that begin together are read one after the other.
      const playing = earlier ? 0 : (Math.min(to, passage.to) - turn + 1) * turnSeconds;
      const reading = Math.max(0, readingSeconds(title + text) - playing);
      const pauseSeconds = pause === true ? PAUSE : pause;
      holds.set(turn, {
        turn,
        seconds: (earlier?.seconds ?? 0) + reading + pauseSeconds,
        pauseSeconds: (earlier?.pauseSeconds ?? 0) + pauseSeconds,
        pauses: pause === true || (earlier?.pauses ?? false),
      });
    }
    return [...holds.values()].filter(({ seconds }) => seconds > 0).sort((a, b) => a.turn - b.turn);
  }
}
