import { ATTACK_NAMES, heroOf, type RogueBoard } from '../../../engine/games/roguelike/board.ts';
import type { RogueEvent } from '../../../engine/games/roguelike/events.ts';
import { plannedWay } from '../../../engine/games/roguelike/planned-way.ts';
import type { RogueRules } from '../../../engine/games/roguelike/rules.ts';
import { turnOf } from '../../../engine/replay/position.ts';
import { statLabel } from '../../../engine/replay/summary.ts';
import { placed } from '../../render/effects.ts';
import { boundsOf } from '../../render/layout.ts';
import type { Paint, Scene } from '../../render/scene.ts';
import { fade, mix } from '../../render/theme.ts';
import { cuesAt, drawing, type RogueKit, TURN_END } from './beats.ts';
import { paintHero } from './figure-art.ts';
import { drawFigures } from './figures.ts';
import { MARGIN, paintFloor } from './floor-art.ts';
import { Marks } from './marks.ts';
import { INK, Pen, WHITE } from './pen.ts';
import { drawThreats } from './threats.ts';

/** The way fades over this many steps, down to `FAINTEST`, so that the next ones stand out where it crosses itself. */
const CLEAR_STEPS = 40;
const FAINTEST = 0.4;
const STEP_AREA = { x: -0.05, y: -0.2, width: 1.1, height: 0.4 };

function paintStep(pen: Pen, color: string): void {
  pen.line(fade(color, 0.55), 6, 3, 0, 97, 0);
  pen.line(color, 8, 44, -11, 57, 0, 44, 11);
}

function drawWay(kit: RogueKit): void {
  const color = kit.theme === 'dark' ? mix(kit.colors[0]!, WHITE, 0.45) : mix(kit.colors[0]!, INK, 0.15);
  const way = [heroOf(kit.board), ...plannedWay(kit.recording, kit.position)];
  const drawn = new Set<string>();
  way.slice(1).forEach((to, step) => {
    const from = way[step]!;
    // Where the way comes back on itself, only the first passing shows.
    const edge = `${from.x + to.x} ${from.y + to.y}`;
    if (drawn.has(edge)) return;
    drawn.add(edge);
    const arrow = drawing(kit, 'way', (pen) => paintStep(pen, color), STEP_AREA);
    arrow.rotation = Math.atan2(to.y - from.y, to.x - from.x);
    arrow.alpha = Math.max(FAINTEST, 1 - step / CLEAR_STEPS);
    kit.layers.ground.addChild(placed(arrow, from));
  });
}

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
