import type { Sprite } from 'pixi.js';
import { heroOf, type RogueBoard, type RogueUnit } from '../../../engine/games/roguelike/board.ts';
import { ROGUE_EVENTS, type RogueEvent } from '../../../engine/games/roguelike/events.ts';
import { roguelikePlayback } from '../../../engine/games/roguelike/playback.ts';
import type { RogueRules } from '../../../engine/games/roguelike/rules.ts';
import type { Box, SceneKit } from '../../render/scene.ts';
import { Pen } from './pen.ts';

export type RogueKit = SceneKit<RogueRules, RogueBoard, RogueEvent>;

/** When a blow lands, within its phase. */
export const IMPACT = 0.6;

export const TURN_END = roguelikePlayback.phases.length;

/** An event, with the units that it is about as they are just after it. */
export interface Cue {
  event: RogueEvent;
  hero: RogueUnit;
  /** The monster or potion, or else the hero again. */
  other: RogueUnit;
}

/** The cues of the turn that starts at a position. */
export function cuesAt({ recording }: RogueKit, position: number): Cue[] {
  const events = recording.turns[position - recording.header.position]?.events;
  if (!events) return [];
  const board = recording.boardAt(position);
  const units = new Map(board.units.map((unit) => [unit.id, unit]));
  return events
    .filter(({ type }) => Object.hasOwn(ROGUE_EVENTS, type))
    .map((event) => {
      roguelikePlayback.apply(board, event, recording.header.rules);
      const id =
        event.type === 'hit'
          ? event.unit
          : 'target' in event
            ? event.target
            : 'potion' in event && event.potion;
      const hero = { ...heroOf(board) };
      return { event, hero, other: id === false ? hero : { ...units.get(id)! } };
    });
}

export function drawing(
  kit: RogueKit,
  key: string,
  paint: (pen: Pen) => void,
  area: number | Box = 1.4,
): Sprite {
  return kit.sprite(key, (context) => paint(new Pen(context)), area);
}
