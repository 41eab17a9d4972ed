import type { Sprite } from 'pixi.js';
import { type Direction, DIRECTIONS } from '../../../engine/games/clash/commands.ts';
import type { ClashRobot } from '../../../engine/games/clash/events.ts';
import { easeOut, fadeFrom, placed } from '../../render/effects.ts';
import type { Paint, Point, Span } from '../../render/scene.ts';
import { ahead, BEAT, type ClashKit, type Cue } from './beats.ts';
import * as art from './effect-art.ts';

/** Just ahead of a robot, a square of this side holds its trail or its bolt. */
const POINTER_SIDE = 1.3;

/**
 * What a turn shows besides the robots. Marks outlast their phase, so that a picture paused after it
 * still tells what happened.
 */
export class Marks {
  /** `start` is when the turn began: 0, or less for the one before. */
  constructor(
    private readonly kit: ClashKit,
    private readonly start: number,
  ) {}

  draw(cues: readonly Cue[]): void {
    const hits = new Map<string, { robot: ClashRobot; time: number; amount: number; absorbed: number }>();
    for (const { event, robot } of cues) {
      const time = this.start + event.phase;
      if (event.type === 'move') this.trail(robot, event.direction, time);
      else if (event.type === 'collision') this.bump(robot, event.direction, event.cause, time);
      else if (event.type === 'attack') this.strike(robot, event.direction, event.target !== null, time);
      else if (event.type === 'explosion') this.blast(robot, time);
      else if (event.type === 'death') this.wreck(robot, time + BEAT.death, event.cause);
      else if (event.type === 'spawn') this.arrival(robot, time + BEAT.spawn);
      else if (event.type === 'damage') {
        const key = `${robot.id} ${event.phase}`;
        const hit = hits.get(key) ?? { robot, time: time + BEAT.impact, amount: 0, absorbed: 0 };
        hits.set(key, { ...hit, amount: hit.amount + event.amount, absorbed: hit.absorbed + event.absorbed });
      }
    }
    for (const { robot, time, amount, absorbed } of hits.values()) {
      const { effects, theme } = this.kit;
      if (absorbed > 0) effects.ring([time, time + 0.5], robot, art.vivid(this.color(robot), theme), 0.7);
      if (amount > 0)
        effects.popup([time, time + 0.95], robot, `-${amount}`, absorbed ? art.SOFTENED : art.HURT);
    }
  }

  private color({ player }: ClashRobot): string {
    return this.kit.colors[player]!;
  }

  /** The point itself, and again across each edge that is within `reach` of it. */
  private wrapped({ x, y }: Point, reach: number): Point[] {
    const along = (at: number, size: number): number[] =>
      [at, at - size, at + size].filter((copy) => copy + reach > -0.5 && copy - reach < size - 0.5);
    const { width, height } = this.kit.board;
    return along(x, width).flatMap((left) => along(y, height).map((top) => ({ x: left, y: top })));
  }

  /** Painted once for each direction, since a sprite that is turned is slow to draw. */
  private pointing(key: string, paint: Paint, direction: Direction, at: Point): Sprite {
    const { x, y } = ahead({ x: -POINTER_SIDE / 2, y: -POINTER_SIDE / 2 }, direction, 0.3);
    const turned: Paint = (context) => {
      context.rotate((DIRECTIONS.indexOf(direction) * Math.PI) / 2);
      paint(context);
    };
    const area = { x, y, width: POINTER_SIDE, height: POINTER_SIDE };
    return placed(this.kit.sprite(`${key} ${direction}`, turned, area), at);
  }

  private trail(robot: ClashRobot, direction: Direction, time: number): void {
    const color = this.color(robot);
    const paint: Paint = (context) => art.paintTrail(context, color);
    for (const at of this.wrapped(robot, 1)) {
      this.kit.briefly(
        [time + 0.45, time + 1.6],
        this.kit.layers.ground,
        () => this.pointing(`trail ${color}`, paint, direction, at),
        (trail, progress) => (trail.alpha = Math.min(progress * 4, fadeFrom(0.5, progress))),
      );
    }
  }

  private bump(robot: ClashRobot, direction: Direction, cause: string, time: number): void {
    const contact = ahead(robot, direction, cause === 'contested' ? 1 : 0.5);
    this.impact(contact, [time + BEAT.impact, time + 1.3]);
  }

  private impact(point: Point, span: Span): void {
    for (const at of this.wrapped(point, 0.4)) {
      this.kit.briefly(
        span,
        this.kit.layers.effects,
        () => this.kit.place(this.kit.sprite('impact', art.paintImpact, 0.6), at),
        (impact, progress) => {
          impact.scale = Math.max(1, 1.6 - progress * 4);
          impact.alpha = fadeFrom(0.65, progress);
        },
      );
    }
  }

  private strike(robot: ClashRobot, direction: Direction, hits: boolean, time: number): void {
    const { kit } = this;
    const color = this.color(robot);
    const paint: Paint = (context) => art.paintBolt(context, color);
    for (const from of this.wrapped(robot, 1)) {
      kit.briefly(
        [time + BEAT.aim, time + 1.35],
        kit.layers.effects,
        () => this.pointing(`bolt ${color}`, paint, direction, from),
        (bolt, progress) => {
          kit.place(bolt, ahead(from, direction, Math.min(0, progress * 1.5 - 0.3) + (hits ? 0 : 0.12)));
          bolt.alpha = Math.min(progress * 10, fadeFrom(0.72, progress)) * (hits ? 1 : 0.6);
        },
      );
    }
    if (hits) this.impact(ahead(robot, direction, 0.72), [time + BEAT.impact, time + 0.95]);
  }

  private blast(robot: ClashRobot, time: number): void {
    const { kit } = this;
    const bang = time + BEAT.impact - 0.15;
    for (const at of this.wrapped(robot, 1.5)) {
      kit.briefly(
        [time, time + 1.7],
        kit.layers.ground,
        () => placed(kit.sprite('blast zone', art.paintBlastZone, 3), at),
        (zone, progress) => (zone.alpha = Math.min(progress * 8, fadeFrom(0.6, progress))),
      );
      kit.effects.glow([bang, time + 1], at, art.FIRE, 2.4);
      kit.briefly(
        [bang, time + 1],
        kit.layers.effects,
        () => placed(kit.sprite('fireball', art.paintFireball, 3), at),
        (fireball, progress) => {
          fireball.scale = 0.3 + 0.8 * easeOut(progress);
          fireball.rotation = robot.id + progress * 0.4;
          fireball.alpha = fadeFrom(0.55, progress);
        },
      );
      kit.effects.ring([bang, time + 1], at, art.SPARK, 1.9);
      kit.effects.sparks([bang, time + 1.5], at, art.SPARK, 2.2, 16);
    }
  }

  private wreck(robot: ClashRobot, time: number, cause: string): void {
    const { kit } = this;
    const color = this.color(robot);
    const paint: Paint = (context) => art.paintScorch(context, color, kit.theme);
    if (cause !== 'selfdestruction') kit.effects.glow([time, time + 0.38], robot, color, 1);
    kit.effects.sparks([time + 0.08, time + 0.9], robot, color, 1.1, 10);
    kit.briefly(
      [time, time + 4],
      kit.layers.ground,
      () => placed(kit.sprite(`scorch ${color}`, paint), robot),
      (scorch, progress) => {
        scorch.rotation = robot.id;
        scorch.alpha = fadeFrom(0.6, progress);
      },
    );
  }

  private arrival(robot: ClashRobot, time: number): void {
    const { effects, theme } = this.kit;
    effects.glow([time - 0.15, time + 0.45], robot, this.color(robot), 1);
    effects.ring([time, time + 0.9], robot, art.vivid(this.color(robot), theme), 0.8);
  }
}
