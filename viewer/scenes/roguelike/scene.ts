import { turnOf } from '../../../engine/replay/position.ts';
import { statLabel } from '../../../engine/replay/summary.ts';
import { ATTACK_NAMES, type RogueBoard } from '../../../engine/games/roguelike/board.ts';
import type { RogueEvent } from '../../../engine/games/roguelike/events.ts';
import type { RogueRules } from '../../../engine/games/roguelike/rules.ts';
import { boundsOf } from '../../render/layout.ts';
import type { Paint, Scene } from '../../render/scene.ts';
import { cuesAt, TURN_END } from './beats.ts';
import { paintHero } from './figure-art.ts';
import { drawFigures } from './figures.ts';
import { MARGIN, paintFloor } from './floor-art.ts';
import { Marks } from './marks.ts';
import { Pen } from './pen.ts';
import { drawThreats } from './threats.ts';
import { drawWay } from './way.ts';

export const roguelikeScene: Scene<RogueRules, RogueBoard, RogueEvent> = {
  turnSeconds: 0.6,
  margin: MARGIN,

  drawTurn(kit) {
    const { board, position } = kit;
    const floor: Paint = (context) => paintFloor(context, board, kit.theme);
    kit.layers.floor.addChild(kit.sprite('floor', floor, boundsOf(board, false, MARGIN)));
    const cues = cuesAt(kit, position);
    drawThreats(kit, cues);
    drawWay(kit);
    drawFigures(kit, cues);
    // The last picture stays for as long as anyone looks, so nothing is left hanging in it.
    if (cues.length > 0) new Marks(kit, -TURN_END).draw(cuesAt(kit, position - 1));
    new Marks(kit, 0).draw(cues);
  },

  paintAvatar(context, _, color) {
    context.transform(0.84, 0, 0, 0.84, 0, 0.06);
    paintHero(new Pen(context), color);
  },

  panelRows(recording, position) {
    const { header, turns } = recording;
    const { bonus } = recording.boardAt(position);
    const order = turns[Math.max(0, turnOf(position) - header.position - 1)]?.answers[0]?.orders[0];
    const attacks = header.rules.attacks.map(({ damage, cost }, id) => ({
      label: `#${id} ${statLabel(ATTACK_NAMES[id] ?? 'attack')}`,
      value: `${damage + bonus} dmg, ${cost} MP`,
    }));
    return [
      ...attacks,
      { label: 'Order', value: order?.command ?? '' },
      { label: 'Says', value: order?.message ?? '' },
    ];
  },
};
