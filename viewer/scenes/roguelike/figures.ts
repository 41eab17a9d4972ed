import type { Container, Sprite } from 'pixi.js';
import { heroOf, isMonster, potionOf, type RogueUnit, TYPES } from '../../../engine/games/roguelike/board.ts';
import { easeOut } from '../../render/effects.ts';
import type { Point, Span } from '../../render/scene.ts';
import { type Cue, drawing, IMPACT, type RogueKit, TURN_END } from './beats.ts';
import { HURT } from './effect-art.ts';
import { paintGrave, paintHalo, paintHero, paintMonster } from './figure-art.ts';
import { paintBar, paintExit, paintPotion } from './item-art.ts';

const BAR_AREA = { x: -0.45, y: -0.1, width: 0.9, height: 0.2 };
/** Shares of full HP that a bar tells apart. */
const BAR_STEPS = 30;

function bodyOf(kit: RogueKit, { type, hp }: RogueUnit): Sprite {
  const potion = potionOf(type);
  if (potion) return drawing(kit, potion, (pen) => paintPotion(pen, potion), 1.5);
  if (type === TYPES.exit) return drawing(kit, 'exit', paintExit, 2.5);
  if (isMonster(type)) return drawing(kit, `monster ${type}`, (pen) => paintMonster(pen, type));
  return hp > 0
    ? drawing(kit, 'hero', (pen) => paintHero(pen, kit.colors[0]!))
    : drawing(kit, 'grave', paintGrave);
}

/** One unit's body and health bar through one turn. */
class Figure {
  private readonly figure: Container;
  private readonly body: Sprite;
  private readonly bar: Sprite | undefined;

  constructor(
    private readonly kit: RogueKit,
    private readonly start: RogueUnit,
  ) {
    this.figure = kit.figure(start);
    if (start.type === TYPES.hero && start.hp > 0) {
      this.figure.addChild(drawing(kit, 'halo', (pen) => paintHalo(pen, kit.colors[0]!), 2.4));
    }
    this.body = this.figure.addChild(bodyOf(kit, start));
    if (start.hp > 0) {
      this.bar = this.figure.addChild(this.newBar(start.hp));
      this.bar.label = 'hp';
      // A hero on the cell below would hide the bar of the very monster that it fights.
      const hero = heroOf(kit.board);
      this.bar.y = hero.x === start.x && hero.y === start.y + 1 && start.y > 0 ? -0.6 : 0.5;
    }
  }

  step(to: Point, span: Span): void {
    const { x, y } = this.start;
    this.kit.during(span, (progress) => {
      this.kit.place(this.figure, { x: x + (to.x - x) * progress, y: y + (to.y - y) * progress });
      this.body.y = progress < 1 ? -0.13 * Math.sin(progress * Math.PI) : 0;
    });
  }

  /** Towards a foe and back, farthest as the blow lands. */
  lunge(from: Point, to: Point, phase: number): void {
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    this.kit.during([phase, phase + 1], (progress) => {
      const reach =
        progress < IMPACT ? (progress / IMPACT) ** 2 : 1 - easeOut((progress - IMPACT) / (1 - IMPACT));
      this.body.position.set(0.3 * reach * Math.cos(angle), 0.3 * reach * Math.sin(angle));
    });
  }

  shake(time: number): void {
    this.kit.during([time, time + 0.4], (progress) => {
      this.body.rotation = 0.35 * Math.sin(progress * 3 * Math.PI) * (1 - progress);
    });
  }

  showHp(hp: number, time: number): void {
    const { bar } = this;
    const { texture } = this.newBar(hp);
    if (bar) this.kit.during([time, time + 0.1], () => (bar.texture = texture));
  }

  vanish(span: Span): void {
    this.kit.during(
      span,
      (progress) => {
        this.figure.scale = 1 - progress;
        this.figure.visible = progress < 1;
      },
      'back.in(3)',
    );
  }

  /** Topples, and leaves what `dead` looks like. */
  fall(dead: RogueUnit, [from, to]: Span): void {
    const grave = this.figure.addChild(bodyOf(this.kit, dead));
    grave.alpha = 0;
    this.kit.during([from, to], (progress) => {
      this.body.rotation = progress * 1.5;
      grave.alpha = progress;
      for (const part of [this.body, this.bar ?? this.body]) part.alpha = 1 - progress;
    });
  }

  private newBar(hp: number): Sprite {
    const { type } = this.start;
    const { hero, monsters } = this.kit.recording.header.rules;
    const share = Math.ceil(Math.min(1, hp / (monsters[type] ?? hero).hp) * BAR_STEPS) / BAR_STEPS;
    const color = isMonster(type) || share <= 0.2 ? HURT : share <= 0.5 ? '#ffd23e' : '#4be37a';
    return drawing(this.kit, `bar ${share} ${color}`, (pen) => paintBar(pen, share, color), BAR_AREA);
  }
}

export function drawFigures(kit: RogueKit, cues: readonly Cue[]): void {
  // Nearer ones overlap those behind them, and the hero all.
  const depth = ({ type, y }: RogueUnit): number =>
    type === TYPES.hero ? kit.board.height : type === TYPES.exit ? -1 : y;
  const units = kit.board.units.toSorted((a, b) => depth(a) - depth(b));
  const figures = new Map(units.map((unit) => [unit.id, new Figure(kit, unit)]));
  // When nothing follows a step, it takes the whole turn, so that a long walk flows.
  const isQuiet = cues.every(({ event }) => event.type === 'step' || event.type === 'toll');
  for (const { event, hero, other } of cues) {
    const [self, it] = [figures.get(hero.id)!, figures.get(other.id)!];
    const { phase } = event;
    if (event.type === 'step') self.step(hero, [0, isQuiet ? TURN_END : 1]);
    else if (event.type === 'refusal') self.shake(0.3);
    else if (event.type === 'kill') it.vanish([IMPACT, 1]);
    else if (event.type === 'end' && hero.hp === 0) self.fall(hero, [phase, TURN_END]);
    else if (event.type === 'pickup') {
      it.vanish([phase, phase + IMPACT]);
      self.showHp(hero.hp, phase + 0.3);
    } else if (event.type === 'attack' || event.type === 'hit') {
      const [from, to] = event.type === 'attack' ? [hero, other] : [other, hero];
      figures.get(from.id)!.lunge(from, to, phase);
      figures.get(to.id)!.shake(phase + IMPACT);
      figures.get(to.id)!.showHp(to.hp, phase + IMPACT);
    }
  }
}
