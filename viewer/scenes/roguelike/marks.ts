import type { Sprite } from 'pixi.js';
import { clamp } from '../../../engine/replay/position.ts';
import type { RogueUnit } from '../../../engine/games/roguelike/board.ts';
import { easeOut, fadeFrom, placed } from '../../render/effects.ts';
import type { Box, Point, Span } from '../../render/scene.ts';
import { mix } from '../../render/theme.ts';
import { type Cue, drawing, IMPACT, type RogueKit, TURN_END } from './beats.ts';
import * as art from './effect-art.ts';
import { MONSTER_COLORS } from './figure-art.ts';
import { EXIT_COLOR, POTION_COLORS } from './item-art.ts';
import { INK, type Pen, WHITE } from './pen.ts';

const MISSILE_AREA: Box = { x: -1, y: -0.65, width: 1.65, height: 1.3 };
const ARCHER = 3;

/** What a turn shows besides the units. Marks outlast their phase, so that a paused picture still tells the story. */
export class Marks {
  /** `start` is when the turn began: 0, or less for the one before. */
  constructor(
    private readonly kit: RogueKit,
    private readonly start: number,
  ) {}

  draw(cues: readonly Cue[]): void {
    const { effects } = this.kit;
    const hits = cues.flatMap(({ event }) => (event.type === 'hit' ? event : []));
    for (const { event, hero, other } of cues) {
      const time = this.start + event.phase;
      if (event.type === 'attack') {
        this.attack(event.attack, hero, other, time);
        // Rising from under the hero, the monster's loss would pass for the hero's.
        const way = other.y > hero.y ? 'down' : 'up';
        this.popup(other, `-${event.damage}`, '#c26a00', time + IMPACT, Math.sign(other.x - hero.x), way);
      } else if (event.type === 'hit') {
        this.hit(other, hero, time);
      } else if (event.type === 'kill') {
        this.burst(other, MONSTER_COLORS[other.type] ?? WHITE, time + IMPACT, 1.4);
      } else if (event.type === 'pickup') {
        this.burst(hero, POTION_COLORS[event.kind], time, 1.1);
        this.popup(hero, `+${event.amount}`, POTION_COLORS[event.kind], time + 0.3, hits.length > 0 ? 3 : 0);
      } else if (event.type === 'refusal') {
        const at = { x: hero.x - 0.55, y: hero.y - 0.3 };
        this.show([time + 0.2, time + 3.8], at, at, 'cross', art.paintCross, 0.8);
      } else if (event.type === 'end' && event.outcome === 'escaped') {
        effects.glow([time - 0.6, time + 1], hero, EXIT_COLOR, 3);
        effects.sparks([time - 0.4, time + 1], hero, EXIT_COLOR, 3, 18);
      }
    }
    const lost = hits.reduce((sum, { damage }) => sum + damage, 0);
    // On top of a monster, the hero's loss would pass for the monster's.
    const isBelowFoe = cues.some(({ hero, other }) => other.x === hero.x && other.y === hero.y - 1);
    if (hits[0])
      this.popup(
        cues.at(-1)!.hero,
        `-${lost}`,
        art.HURT,
        this.start + hits[0].phase + IMPACT,
        isBelowFoe ? -2.5 : 0,
      );
  }

  /** A picture at `from` that points at `to`, and fades at the end of its span. */
  private show(
    span: Span,
    from: Point,
    to: Point,
    key: string,
    paint: (pen: Pen) => void,
    area: number | Box,
    update?: (sprite: Sprite, progress: number) => void,
  ): void {
    const { kit } = this;
    kit.briefly(
      span,
      kit.layers.effects,
      () => placed(drawing(kit, key, paint, area), from),
      (sprite, progress) => {
        sprite.rotation = Math.atan2(to.y - from.y, to.x - from.x);
        sprite.alpha = Math.min(progress * 10, fadeFrom(0.75, progress));
        update?.(sprite, progress);
      },
    );
  }

  /** It arrives with the impact, and stays a moment. */
  private missile(
    from: Point,
    to: Point,
    time: number,
    key: string,
    paint: (pen: Pen) => void,
    scale = 1,
  ): void {
    const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
    const duration = 1.3;
    this.show([time, time + duration], from, to, key, paint, MISSILE_AREA, (sprite, progress) => {
      const share = (0.3 + (length - 0.7) * Math.min(1, (progress * duration) / IMPACT)) / length;
      sprite.position.set(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
      sprite.scale = scale;
    });
  }

  private attack(attack: number, hero: Point, monster: Point, time: number): void {
    const color = art.ATTACK_COLORS[attack] ?? WHITE;
    if (attack === 0) {
      this.show([time + 0.15, time + 1.3], hero, monster, 'slash', art.paintSlash, 2.3, (slash, progress) => {
        slash.rotation += 1.3 * easeOut(progress) - 1.1;
      });
    } else if (attack === 1) {
      this.missile(hero, monster, time, 'spear', art.paintSpear);
    } else if (attack === 2) {
      this.missile(hero, monster, time, 'fireball', (pen) => art.paintComet(pen, color));
    } else {
      const length = Math.hypot(monster.x - hero.x, monster.y - hero.y);
      const area = { x: -0.2, y: -0.5, width: length + 0.4, height: 1 };
      const paint = (pen: Pen): void => art.paintLightning(pen, length);
      this.show(
        [time + 0.2, time + 1.3],
        hero,
        monster,
        `lightning ${length}`,
        paint,
        area,
        (bolt, progress) => {
          bolt.scale.set(Math.min(1, progress * 3), Math.floor(progress * 5) % 2 ? -1 : 1);
        },
      );
    }
    if (attack > 1) this.kit.effects.glow([time + IMPACT, time + 1.6], monster, color, 1.2);
    this.kit.effects.sparks([time + IMPACT, time + 1.6], monster, color, 0.9, 7);
  }

  private hit(monster: RogueUnit, hero: Point, time: number): void {
    const color = MONSTER_COLORS[monster.type] ?? WHITE;
    if (monster.type === ARCHER) this.missile(monster, hero, time, 'arrow', art.paintArrow);
    else if (monster.type > ARCHER) {
      this.missile(
        monster,
        hero,
        time,
        `comet ${color}`,
        (pen) => art.paintComet(pen, color),
        monster.type / 4 - 0.5,
      );
    }
    this.kit.effects.sparks([time + IMPACT, time + 1.5], hero, art.HURT, 0.85, 6);
  }

  private burst(at: Point, color: string, time: number, radius: number): void {
    const { effects } = this.kit;
    effects.glow([time, time + 1.2], at, color, radius);
    effects.ring([time, time + 1.6], at, color, radius);
    effects.sparks([time, time + 2], at, color, radius * 1.2, 12);
  }

  /** Larger than the stock one, since a dungeon's cells are small. It drifts to a side, and up or down. */
  private popup(
    at: Point,
    text: string,
    color: string,
    time: number,
    side: number,
    way: 'up' | 'down' = 'up',
  ): void {
    const { kit } = this;
    kit.briefly(
      [time, Math.max(time + 1.5, this.start + TURN_END + 0.45)],
      kit.layers.labels,
      () => kit.number(text, { size: 0.44, color: WHITE, outline: mix(color, INK, 0.3) }),
      (label, progress) => {
        const rise = easeOut(progress);
        const y = at.y + (way === 'up' ? -1 : 1) * (0.55 + 0.55 * rise);
        kit.place(label, { x: at.x + side * 0.4 * rise, y: clamp(y, -0.25, kit.board.height - 0.75) });
        label.scale = 1 + 0.5 * Math.max(0, 1 - progress * 8);
        label.alpha = fadeFrom(0.8, progress);
      },
    );
  }
}
