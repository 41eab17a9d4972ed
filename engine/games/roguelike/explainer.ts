import { InputError } from '../../../formats/errors.ts';
import type { Explainer, Intent } from '../../game/game.ts';
import { unitOn } from '../../game/units.ts';
import { isMonster, type RogueBoard, type RogueUnit } from './board.ts';
import { Phase, type RogueEvent } from './events.ts';
import { Maze } from './maze.ts';
import { commandOf, type HeroOrder, orderOf } from './orders.ts';
import { GAIN_WORDS, nameUnit, REFUSAL_WORDS } from './playback.ts';
import { inRange, type RogueRules } from './rules.ts';

/** A replay may hold any text as a command. */
function readOrder(command: string): HeroOrder | undefined {
  try {
    return orderOf(command);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function intent(command: string, hero: RogueUnit, board: RogueBoard): Intent | undefined {
  const order = readOrder(command);
  const maze = new Maze(board.maze);
  if (!order || !maze.contains(order)) return undefined;
  const goal = [{ x: order.x, y: order.y }];
  if (order.attack !== null) return { kind: 'attack', phase: Phase.hero, path: goal };
  const way = maze.way(maze.cell(hero), maze.cell(order)).map((cell) => maze.point(cell));
  return { kind: 'move', phase: Phase.hero, path: way.length > 0 ? way : goal };
}

function brief(event: RogueEvent, unit: number, board: RogueBoard): string | undefined {
  const name = (id: number): string => nameUnit(unitOn(board, id));
  const acts = 'unit' in event && event.unit === unit;
  switch (event.type) {
    case 'step':
      return `stepped ${event.direction}`;
    case 'wait':
      return 'waited';
    case 'attack':
    case 'hit':
      return acts
        ? `dealt ${event.damage} to ${name(event.target)}`
        : `took ${event.damage} from ${name(event.unit)}`;
    case 'kill':
      return acts ? 'killed it' : 'was killed';
    case 'refusal':
      return `refused: ${REFUSAL_WORDS[event.reason]}`;
    case 'pickup':
      return acts ? `gained ${event.amount} ${GAIN_WORDS[event.kind]}` : 'was picked up';
    case 'end':
      return event.outcome.replace(/^out-of-/, 'ran out of ');
    case 'toll':
      return undefined;
  }
}

/** A step each way, and each attack that can be paid for and reaches a monster. */
function choices(hero: RogueUnit, board: RogueBoard, rules: RogueRules): string[] {
  const maze = new Maze(board.maze);
  const steps = maze.neighbours[maze.cell(hero)]!.map((cell) => ({ ...maze.point(cell), attack: null }));
  const attacks = board.units
    .filter(({ type }) => isMonster(type))
    .flatMap(({ x, y }) =>
      rules.attacks.flatMap(({ range, cost }, attack) =>
        cost <= board.mp && inRange(hero, { x, y }, range, rules) ? [{ x, y, attack }] : [],
      ),
    );
  return [...steps, ...attacks].map(commandOf);
}

export const rogueExplainer: Explainer<RogueRules, RogueBoard, RogueEvent> = { intent, brief, choices };
