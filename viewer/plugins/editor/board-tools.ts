import { COLORS } from '../../../formats/drawing-lines.ts';
import { InputError } from '../../../formats/errors.ts';
import { addLine } from '../../../formats/notes/read.ts';
import type { Note } from '../../../formats/replay/model.ts';
import { unitAt } from '../../player/describe.ts';
import type { Screen } from '../../player/screen.ts';
import { noteTurn, type PlayerState } from '../../player/state.ts';
import { pause, visit } from '../../player/transport.ts';
import type { Point } from '../../render/scene.ts';
import type { Draft } from './draft.ts';

/** Each with what it tells the writer to do. */
export const TOOLS = {
  Look: 'Scroll on the board to zoom, and drag to pan.',
  Arrow: 'Drag on the board from where the arrow starts.',
  Cell: 'Click a cell to colour it.',
  Label: 'Type the label, and click where it goes.',
  Mark: 'Click a unit to ring and name it.',
} as const;

export type Tool = keyof typeof TOOLS;

export const COLOR_NAMES = [...COLORS.keys()].filter((name) => name !== 'grey');

export function withLine(note: Note, line: string): Note {
  const copy = structuredClone(note);
  addLine(copy, line);
  return copy;
}

/** Turns the pointer on the board into the `@` lines of the current note. */
export class BoardTools {
  tool: Tool = 'Look';
  color = 'yellow';
  label = '';
  private dragged: { from: Point; note: Note; name: string } | undefined;

  constructor(private readonly report: (act: () => void) => void) {}

  /** Call it before the player hears of the event, which it then may not. */
  handle(event: PointerEvent, state: PlayerState, screen: Screen | undefined, draft: Draft): void {
    const { note } = draft;
    const isOnBoard = (event.composedPath()[0] as Element).matches('[part=board]');
    const point = screen?.pointAt(event);
    if (this.tool === 'Look' || !note || !isOnBoard || !point) return;
    event.stopPropagation();
    const snapped = (value: number): number => {
      const step = state.recording.isContinuous ? 10 ** Math.floor(Math.log10(state.scene.unitSize / 4)) : 1;
      return Number((Math.round(value / step) * step).toFixed(3));
    };
    const at = { x: snapped(point.x), y: snapped(point.y) };
    const add = (to: Note, line: string, kind?: string): void =>
      this.report(() => draft.edit(withLine(to, line), kind));
    if (event.type === 'pointerup') this.dragged = undefined;
    if (event.type === 'pointermove' && this.dragged && event.buttons === 1) {
      const { from, note: before, name } = this.dragged;
      if (from.x !== at.x || from.y !== at.y)
        add(before, `@arrow ${from.x} ${from.y} ${at.x} ${at.y} ${this.color}`, name);
    }
    if (event.type !== 'pointerdown' || event.button !== 0) return;
    pause(state);
    // The drawing would otherwise be out of sight.
    if (noteTurn(state) < note.from || noteTurn(state) > note.to)
      visit(state, { turn: note.from, phase: 'start' });
    const unit = unitAt(state, point);
    if (this.tool === 'Arrow') this.dragged = { from: at, note, name: `arrow ${event.timeStamp}` };
    if (this.tool === 'Cell') add(note, `@cell ${at.x} ${at.y} ${this.color}`);
    if (this.tool === 'Label')
      this.report(() => {
        // The line would take its colour for its text.
        if (!this.label.trim()) throw new InputError('Type the label first, under "Label text".');
        draft.edit(withLine(note, `@label ${at.x} ${at.y} ${this.color} ${this.label.trim()}`));
      });
    if (this.tool === 'Mark' && unit) add(note, `@mark ${unit.id}`);
  }
}
