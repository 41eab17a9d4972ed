import { CLASH_EVENTS, type ClashBoard, type ClashEvent } from '../../../engine/games/clash/events.ts';
import type { ClashRules } from '../../../engine/games/clash/rules.ts';
import { boundsOf } from '../../render/layout.ts';
import type { Paint, Scene } from '../../render/scene.ts';
import { type ClashKit, cuesOf, TURN_END } from './beats.ts';
import { MARGIN, paintFloor } from './floor-art.ts';
import { Marks } from './marks.ts';
import { paintAvatar } from './robot-art.ts';
import { drawRobots } from './robots.ts';

/** Wrecks, blasts and spawns are still fading when the next turn begins. */
function drawAftermath(kit: ClashKit): void {
  const { recording, position } = kit;
  const events = recording.turns[position - recording.header.position - 1]?.events ?? [];
  if (!events.some(({ type }) => type === 'death' || type === 'spawn')) return;
  const known = events.filter(({ type }) => Object.hasOwn(CLASH_EVENTS, type));
  new Marks(kit, -TURN_END).draw(cuesOf(recording.boardAt(position - 1), known, recording.header.rules));
}

export const clashScene: Scene<ClashRules, ClashBoard, ClashEvent> = {
  turnSeconds: 1.2,
  margin: MARGIN,
  paintAvatar,
  drawTurn(kit) {
    const { board } = kit;
    const floor: Paint = (context) => paintFloor(context, board, kit.theme);
    kit.layers.floor.addChild(kit.sprite('floor', floor, boundsOf(board, false, MARGIN)));
    const standing = board.units.map((robot) => ({ ...robot }));
    const cues = cuesOf(board, kit.events, kit.recording.header.rules);
    drawRobots(kit, standing, cues);
    drawAftermath(kit);
    new Marks(kit, 0).draw(cues);
  },
};
