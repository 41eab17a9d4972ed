import type { Container, Sprite } from 'pixi.js';
import { type Direction, DIRECTIONS } from '../../../engine/games/clash/commands.ts';
import type { ClashEvent, ClashRobot } from '../../../engine/games/clash/events.ts';
import { wrap } from '../../../engine/games/clash/torus.ts';
import type { Turn } from '../../../formats/replay/model.ts';
import { easeOut } from '../../render/effects.ts';
import type { Span } from '../../render/scene.ts';
import { ahead, BEAT, type ClashKit, type Cue, TURN_END } from './beats.ts';
import { paintShield, vivid } from './effect-art.ts';
import { paintChassis, paintDial } from './robot-art.ts';

type Turnings = Map<number, { turn: number; facing: number }[]>;

/** With the number of turns that they were found in, since a live match grows. */
const known = new WeakMap<readonly Turn<ClashEvent>[], { turnings: Turnings; turns: number }>();

function turningsIn(turns: readonly Turn<ClashEvent>[]): Turnings {
  const turnings: Turnings = new Map();
  for (const { turn, events } of turns) {
    for (const event of events) {
      if (!('direction' in event)) continue;
      const facing = DIRECTIONS.indexOf(event.direction);
      const list = turnings.get(event.unit) ?? [];
      if (list.at(-1)?.facing !== facing) list.push({ turn, facing });
      turnings.set(event.unit, list);
    }
  }
  return turnings;
}

/**
 * In quarter turns from up. The rules know no facing: a robot looks the way that it last moved or struck,
 * and until then towards the other team's panel.
 */
function facingAt(turns: readonly Turn<ClashEvent>[], position: number, robot: ClashRobot): number {
  if (known.get(turns)?.turns !== turns.length)
    known.set(turns, { turnings: turningsIn(turns), turns: turns.length });
  const last = known
    .get(turns)!
    .turnings.get(robot.id)
    ?.findLast(({ turn }) => turn <= position);
  return last?.facing ?? DIRECTIONS.indexOf(robot.player === 0 ? 'RIGHT' : 'LEFT');
}

/** Out and back, farthest at the moment of impact. */
function lunge(progress: number): number {
  const { impact } = BEAT;
  return progress < impact ? (progress / impact) ** 3 : 1 - easeOut((progress - impact) / (1 - impact));
}

/** One robot's body through one turn. */
class Robot {
  private readonly figure: Container;
  private readonly chassis: Sprite;
  private readonly dial: Sprite;
  private facing: number;

  constructor(
    private readonly kit: ClashKit,
    private readonly start: ClashRobot,
  ) {
    this.facing = facingAt(kit.recording.turns, kit.position, start);
    this.figure = kit.figure(start);
    this.chassis = this.figure.addChild(this.newChassis());
    this.dial = this.figure.addChild(this.newDial(start.hp));
    this.dial.label = 'hp';
  }

  act({ event, robot }: Cue): void {
    const { phase } = event;
    if ('direction' in event) this.turnTo(event.direction, phase);
    switch (event.type) {
      case 'guard':
        return this.raiseShield();
      case 'move':
        return this.slide(robot, event.direction, [phase + 0.1, phase + 0.9]);
      case 'collision':
        return this.thrust(robot, event.direction, phase, event.cause === 'contested' ? 0.55 : 0.24);
      case 'attack':
        return this.thrust(robot, event.direction, phase, 0.12);
      case 'damage':
        return event.amount > 0 ? this.flinch(robot.hp - event.amount, phase + BEAT.impact) : undefined;
      case 'explosion':
        return this.swell([phase, phase + BEAT.impact - 0.1]);
      case 'death':
        return this.shrink([phase + BEAT.death, phase + 0.85]);
      case 'spawn':
        return this.grow([phase + BEAT.spawn, phase + 1]);
    }
  }

  private newChassis(): Sprite {
    const { kit, facing } = this;
    const { player } = this.start;
    const paint = (context: CanvasRenderingContext2D): void =>
      paintChassis(context, player, kit.colors[player]!, facing);
    return kit.sprite(`chassis ${player} ${facing}`, paint, 1.08);
  }

  private newDial(hp: number): Sprite {
    const { robotHp } = this.kit.recording.header.rules;
    return this.kit.sprite(`dial ${hp}`, (context) => paintDial(context, hp, robotHp), 0.52);
  }

  private turnTo(direction: Direction, phase: number): void {
    const quarters = wrap(DIRECTIONS.indexOf(direction) - this.facing + 1, 4) - 1;
    if (quarters === 0) return;
    this.facing = DIRECTIONS.indexOf(direction);
    const { texture } = this.newChassis();
    this.kit.during([phase, phase + BEAT.aim], (progress) => {
      if (progress > 0) this.chassis.texture = texture;
      if (progress > 0) this.chassis.rotation = ((progress - 1) * quarters * Math.PI) / 2;
    });
  }

  private raiseShield(): void {
    const { kit } = this;
    const color = vivid(kit.colors[this.start.player]!, kit.theme);
    kit.briefly(
      [0, TURN_END],
      this.figure,
      () => kit.sprite(`shield ${color}`, (context) => paintShield(context, color), 1.24),
      (shield, progress) => {
        const time = progress * TURN_END;
        const risen = easeOut(Math.min(1, time / 0.6));
        shield.scale = 0.7 + 0.3 * risen;
        shield.alpha = Math.min(risen, (TURN_END - time) / 0.25);
      },
    );
  }

  private slide(from: ClashRobot, direction: Direction, span: Span): void {
    const { kit, figure } = this;
    const { x, y } = ahead(from, direction, 1);
    const to = { x: wrap(x, kit.board.width), y: wrap(y, kit.board.height) };
    const place = (item: Container, progress: number, arriving: boolean): void => {
      const gone = progress * progress * (3 - 2 * progress);
      kit.place(item, arriving ? ahead(to, direction, gone - 1) : ahead(from, direction, gone));
    };
    kit.during(span, (progress) => place(figure, progress, progress >= 0.5));
    if (to.x === x && to.y === y) return;
    // Across an edge, a twin shows the part of the robot that is at the other side.
    const createTwin = (): Container =>
      new kit.pixi.Container({ children: [this.newChassis(), this.newDial(from.hp)] });
    kit.briefly(span, kit.layers.units, createTwin, (twin, progress) =>
      place(twin, progress, progress < 0.5),
    );
  }

  private thrust(from: ClashRobot, direction: Direction, phase: number, reach: number): void {
    this.kit.during([phase, phase + 1], (progress) => {
      this.kit.place(this.figure, ahead(from, direction, reach * lunge(progress)));
    });
  }

  private flinch(hp: number, time: number): void {
    const { texture } = this.newDial(Math.max(0, hp));
    this.kit.during([time, time + 0.4], (progress) => {
      this.dial.texture = texture;
      this.kit.place(this.chassis, { x: 0.06 * Math.sin(progress * 4 * Math.PI) * (1 - progress), y: 0 });
    });
  }

  private swell(span: Span): void {
    this.kit.during(span, (progress) => {
      this.figure.scale = 1 + 0.3 * progress;
      this.figure.rotation = 0.2 * progress * Math.sin(progress * 18);
      this.figure.visible = progress < 1;
    });
  }

  /** A figure of no size can still leave a trace, so it is hidden as well. */
  private shrink(span: Span): void {
    const update = (progress: number): void => {
      this.figure.scale = 1 - progress;
      this.figure.visible &&= progress < 1;
    };
    this.kit.during(span, update, 'back.in(3)');
  }

  private grow(span: Span): void {
    const update = (progress: number): void => {
      this.figure.scale = progress;
      this.figure.visible = progress > 0;
    };
    update(0);
    this.kit.during(span, update, 'back.out(2.5)');
  }
}

export function drawRobots(kit: ClashKit, standing: readonly ClashRobot[], cues: readonly Cue[]): void {
  const robots = new Map(standing.map((robot) => [robot.id, new Robot(kit, robot)]));
  for (const cue of cues) {
    if (cue.event.type === 'spawn') robots.set(cue.robot.id, new Robot(kit, cue.robot));
    robots.get(cue.robot.id)!.act(cue);
  }
}
