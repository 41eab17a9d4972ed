import type { Turn } from '../../formats/replay/model.ts';
import type { Recording } from '../game.ts';
import type { ClashBoard, ClashEvent, ClashRobot } from './events.ts';
import { wrap } from './torus.ts';
import type { ClashRules } from './rules.ts';

export type ClashMatch = Recording<ClashRules, ClashBoard, ClashEvent>;

export type EventsOf<Type extends ClashEvent['type']> = Extract<ClashEvent, { type: Type }>[];

/** One recorded turn, arranged for asking questions about it. */
export class TurnFacts {
  readonly turn: number;
  private readonly events: readonly ClashEvent[];
  private readonly robots: Map<number, ClashRobot>;
  private readonly board: ClashBoard;

  constructor(match: ClashMatch, { turn, events }: Turn<ClashEvent>) {
    this.turn = turn;
    this.events = events;
    this.board = match.boardAt(turn - 1);
    const spawned = this.all('spawn').map(({ unit: id, player, x, y, hp }) => ({ id, player, x, y, hp }));
    this.robots = new Map([...this.board.units, ...spawned].map((robot) => [robot.id, robot]));
  }

  all<Type extends ClashEvent['type']>(type: Type): EventsOf<Type> {
    return this.events.filter((event) => event.type === type) as EventsOf<Type>;
  }

  /** A robot as it was when the turn began. */
  robot(id: number): ClashRobot {
    return this.robots.get(id) ?? { id, player: -1, x: 0, y: 0, hp: 0 };
  }

  areFriends(a: number, b: number): boolean {
    return this.robot(a).player === this.robot(b).player;
  }

  /** A robot's HP when a phase began. */
  hpBefore(id: number, phase: number): number {
    const hits = this.all('damage').filter((hit) => hit.unit === id && hit.phase < phase);
    return hits.reduce((hp, { amount }) => hp - amount, this.robot(id).hp);
  }

  /** In steps along the longer axis, across the edges too. */
  distance(a: { x: number; y: number }, b: { x: number; y: number }): number {
    const along = (difference: number, size: number): number =>
      Math.min(wrap(difference, size), wrap(-difference, size));
    return Math.max(along(a.x - b.x, this.board.width), along(a.y - b.y, this.board.height));
  }
}
