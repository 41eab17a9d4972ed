import type { Explainer, Intent } from '../../game/game.ts';
import { ACTIONS, DIRECTIONS, Phase, STEPS } from './commands.ts';
import type { ClashBoard, ClashEvent, ClashRobot } from './events.ts';
import type { ClashRules } from './rules.ts';
import { SQUARE_SIDE } from './view.ts';

function intent(command: string, { x, y }: ClashRobot): Intent | undefined {
  const action = ACTIONS.get(command);
  if (!action) return undefined;
  const { phase } = action;
  if (phase === Phase.guard) return { kind: 'guard', phase };
  if (phase === Phase.explode) return { kind: 'blast', phase, radius: 1 };
  const { dx, dy } = STEPS[DIRECTIONS[action.direction]!];
  return { kind: phase === Phase.move ? 'move' : 'attack', phase, path: [{ x: x + dx, y: y + dy }] };
}

function brief(event: ClashEvent, unit: number, { units }: ClashBoard): string | undefined {
  const owner = (id: number): number | undefined => units.find((robot) => robot.id === id)?.player;
  const name = (id: number): string => `${owner(id) === owner(unit) ? 'friendly ' : ''}robot ${id}`;
  if (event.unit !== unit) {
    if (event.type === 'death') return `destroyed ${name(event.unit)}`;
    if (event.type !== 'damage' || event.cause === 'collision') return undefined;
    return `dealt ${event.amount} to ${name(event.unit)}`;
  }
  switch (event.type) {
    case 'spawn':
      return 'spawned';
    case 'guard':
      return 'guarded';
    case 'move':
      return `moved ${event.direction.toLowerCase()}`;
    case 'collision':
      return `blocked by ${name(event.by)}`;
    case 'attack':
      return event.target === null ? 'hit nothing' : undefined;
    case 'explosion':
      return 'exploded';
    case 'damage':
      return `took ${event.amount}${event.cause === 'collision' ? '' : ` from ${name(event.by)}`}`;
    case 'death':
      return event.cause === 'selfdestruction' ? undefined : 'was destroyed';
  }
}

export const clashExplainer: Explainer<ClashRules, ClashBoard, ClashEvent> = {
  intent,
  brief,
  inputLines: (place) => ({ start: 1 + place * SQUARE_SIDE, count: SQUARE_SIDE }),
};
