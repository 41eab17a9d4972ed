import type { Turn } from '../../../formats/replay/model.ts';
import type { Recording } from '../../game/game.ts';
import type { ClashBoard, ClashEvent, ClashRobot } from './events.ts';
import { wrap } from './torus.ts';
import type { ClashRules } from './rules.ts';

export type ClashMatch = Recording<ClashRules, ClashBoard, ClashEvent>;

type EventsOf<Type extends ClashEvent['type']> = Extract<ClashEvent, { type: Type }>[];

function file<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (lists.has(key)) lists.get(key)!.push(item);
  else lists.set(key, [item]);
}

/** One recorded turn, arranged for asking questions about it. */
export class TurnFacts {
  readonly turn: number;
  private readonly byType = new Map<string, ClashEvent[]>();
  private readonly hitsOn = new Map<number, EventsOf<'damage'>>();
  private readonly hitsBy = new Map<number, EventsOf<'damage'>>();
  private readonly robots: Map<number, ClashRobot>;
  private readonly board: ClashBoard;

  constructor(match: ClashMatch, { turn, events }: Turn<ClashEvent>) {
    this.turn = turn;
    for (const event of events) file(this.byType, event.type, event);
    for (const hit of this.all('damage')) {
      file(this.hitsOn, hit.unit, hit);
      file(this.hitsBy, hit.by, hit);
    }
    this.board =
      (match.viewpoint?.boardWithArrivals(turn - 1) as ClashBoard | undefined) ?? match.boardAt(turn - 1);
    const spawned = this.all('spawn').map(({ unit: id, player, x, y, hp }) => ({ id, player, x, y, hp }));
    this.robots = new Map([...this.board.units, ...spawned].map((robot) => [robot.id, robot]));
  }

  all<Type extends ClashEvent['type']>(type: Type): EventsOf<Type> {
    return (this.byType.get(type) ?? []) as EventsOf<Type>;
  }

  dealtBy(id: number): EventsOf<'damage'> {
    return this.hitsBy.get(id) ?? [];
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
    const hits = (this.hitsOn.get(id) ?? []).filter((hit) => hit.phase < phase);
    return hits.reduce((hp, { amount }) => hp - amount, this.robot(id).hp);
  }

  /** In steps along the longer axis, across the edges too. */
  distance(a: { x: number; y: number }, b: { x: number; y: number }): number {
    const along = (difference: number, size: number): number =>
      Math.min(wrap(difference, size), wrap(-difference, size));
    return Math.max(along(a.x - b.x, this.board.width), along(a.y - b.y, this.board.height));
  }
}
