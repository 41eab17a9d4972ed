// The built-in bot. It walks to the nearest fog until it knows a way out, fights what is in its way, and logs why.
import {
  announcedDamage,
  type Cell,
  cellsOf,
  destination,
  HERO,
  isAt,
  isFloor,
  isInBlast,
  MONSTERS,
  neighbours,
  STEPS,
  stepsApart,
  stepsTo,
  type Thing,
  type View,
} from './rules.ts';

/** An item is worth a walk of this many steps. */
const DETOUR = 8;
/** In steps gained: a point of damage dealt or taken, a kill, and a fireball that is kept for later. */
const WORTH = { dealt: 0.4, taken: 0.5, kill: 2, fireball: 5 };

function chooseGoals({ hero, explored }: View, items: Thing[]): { reason: string; goals: Cell[] } {
  const steps = stepsTo(explored, [hero]);
  const away = ({ x, y }: Cell): number => steps[y]![x]!;
  const isUseful = ({ kind }: Thing): boolean => kind !== 'exit' && (kind !== 'health' || hero.hp <= 75);
  const isByFog = (cell: Cell): boolean => neighbours(cell).some(({ x, y }) => explored[y]?.[x] === '?');
  const plans = [
    { reason: 'loot', goals: items.filter((item) => isUseful(item) && away(item) <= DETOUR) },
    { reason: 'to the exit', goals: items.filter((item) => item.kind === 'exit' && away(item) < Infinity) },
    {
      reason: 'into the fog',
      goals: cellsOf(explored).filter((cell) => away(cell) < Infinity && isByFog(cell)),
    },
  ];
  return plans.find(({ goals }) => goals.length > 0) ?? { reason: 'walled in', goals: [hero] };
}

/** Each command with its score, the best first. */
function weighOptions(
  { hero, explored, things }: View,
  steps: number[][],
): { command: string; score: number }[] {
  const monsters = things.filter(({ kind }) => MONSTERS[kind]);
  const weigh = (command: string, blast?: Cell, damage = 0, cost = 0): { command: string; score: number } => {
    const to = destination(explored, things, hero, command);
    const hit = monsters.filter((monster) => blast && isInBlast(monster, blast));
    const alive = monsters.filter((monster) => !hit.includes(monster) || monster.hp! > damage);
    const dealt = hit.reduce((sum, { hp }) => sum + Math.min(hp!, damage), 0);
    const gained = steps[hero.y]![hero.x]! - steps[to.y]![to.x]!;
    const score =
      gained +
      WORTH.dealt * dealt +
      WORTH.kill * (monsters.length - alive.length) -
      WORTH.taken * announcedDamage(alive, to) -
      cost;
    return { command, score };
  };
  const moves = Object.keys(STEPS).filter((move) => destination(explored, things, hero, move) !== hero);
  const targets = monsters.filter((monster) => hero.mp >= HERO.fireballCost && stepsApart(monster, hero) > 1);
  return [
    ...moves.map((move) => weigh(move)),
    weigh('WAIT'),
    weigh('SWING', hero, HERO.swing, 0.5),
    ...targets.map((at) => weigh(`FIREBALL ${at.x} ${at.y}`, at, HERO.fireball, WORTH.fireball)),
  ].sort((a, b) => b.score - a.score);
}

function pathFrom(start: Cell, steps: number[][]): Cell[] {
  const next = neighbours(start).find(({ x, y }) => (steps[y]?.[x] ?? Infinity) < steps[start.y]![start.x]!);
  return [start, ...(next ? pathFrom(next, steps) : [])];
}

export function createExplorer(log?: (line: string) => void): (view: View) => string[] {
  const items = new Map<number, Thing>();
  let goal: Cell | undefined;
  return (view) => {
    const { hero, explored, things } = view;
    for (const thing of things) if (!MONSTERS[thing.kind]) items.set(thing.id, thing);
    for (const item of items.values()) if (isAt(item, hero)) items.delete(item.id);
    const { reason, goals } = chooseGoals(view, [...items.values()]);
    // It keeps to its goal, or a dodge could send it back and forth between two.
    const steps = stepsTo(explored, goal && goals.some((each) => isAt(each, goal!)) ? [goal] : goals);
    const [path, options] = [pathFrom(hero, steps), weighOptions(view, steps)];
    goal = path.at(-1);
    if (log) {
      log('@layer Steps to the goal');
      for (const { x, y } of cellsOf(explored).filter((cell) => isFloor(explored, cell)))
        if (steps[y]![x]! < Infinity) log(`@heat ${x} ${y} ${steps[y]![x]}`);
      log('@layer Path');
      if (path.length > 1) log(`@path ${path.map(({ x, y }) => `${x} ${y}`).join(' ')} white`);
      for (const { command, score } of options) log(`@option ${score.toFixed(1)} ${command}`);
    }
    return [`${options[0]!.command} ${reason}`];
  };
}
