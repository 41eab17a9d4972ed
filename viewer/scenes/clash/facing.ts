import { DIRECTIONS } from '../../../engine/games/clash/commands.ts';
import type { ClashEvent, ClashRobot } from '../../../engine/games/clash/events.ts';
import type { Turn } from '../../../formats/replay/model.ts';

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
export function facingAt(turns: readonly Turn<ClashEvent>[], position: number, robot: ClashRobot): number {
  if (known.get(turns)?.turns !== turns.length)
    known.set(turns, { turnings: turningsIn(turns), turns: turns.length });
  const last = known
    .get(turns)!
    .turnings.get(robot.id)
    ?.findLast(({ turn }) => turn <= position);
  return last?.facing ?? DIRECTIONS.indexOf(robot.player === 0 ? 'RIGHT' : 'LEFT');
}
