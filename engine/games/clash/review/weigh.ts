import type { Choice, Situation } from '../../../analysis/reviewer.ts';
import { ATTACK, EXPLODE, HOLD, MOVE } from '../bots/boss/actions.ts';
import { COMMANDS } from '../commands.ts';
import type { ClashBoard } from '../events.ts';
import type { ClashRules } from '../rules.ts';
import type { Torus } from '../torus.ts';
import { type Draws, ROUNDS } from './forecast.ts';
import { leadOf } from './lead.ts';
import type { Actor, Sandbox } from './sandbox.ts';
import { isMove, type Skirmish, skirmishAround, stepsBetween } from './skirmish.ts';

/** It takes in a robot's square, and the cell beyond it in each direction. */
export const RADIUS = 3;
/** In robots. A command that seems to gain less than this is not worth the second round of draws. */
const PROMISING = 0.09;
/** An enemy that is more steps away can neither hit a robot on this turn nor be hit, unless by a blast. */
const CONTACT = 2;

/** One turn, as one team faced it. */
export interface TeamTurn {
  sandbox: Sandbox;
  rules: ClashRules;
  /** All robots, in action order. */
  actors: readonly Actor[];
  draws: Draws;
}

/** Leaves out what cannot be best: a blow that can hit no enemy, and a step into a friend that stays. */
function sensibleActions(torus: Torus, { actors, actions, self }: Skirmish): number[] {
  const { cell, player } = actors[self]!;
  const isEnemyWithin = (at: number, steps: number): boolean =>
    actors.some((other) => other.player !== player && stepsBetween(torus, at, other.cell) <= steps);
  const sensible = isEnemyWithin(cell, CONTACT) ? [HOLD, EXPLODE] : [HOLD];
  for (let direction = 0; direction < 4; direction++) {
    const side = torus.neighbour(cell, direction);
    const place = actors.findIndex((other) => other.cell === side);
    if (actors[place]?.player === player && !isMove(actions[place]!)) continue;
    sensible.push(MOVE + direction);
    if (isEnemyWithin(side, 1)) sensible.push(ATTACK + direction);
  }
  return sensible;
}

/** The skirmish without the enemies that the team could not see. */
function asSeen({ actors, actions, self }: Skirmish, draws: Draws): Skirmish {
  const { player } = actors[self]!;
  const isSeen = (_: unknown, place: number): boolean =>
    actors[place]!.player === player || draws.has(actors[place]!.id);
  const seen = actors.filter(isSeen);
  return { actors: seen, actions: actions.filter(isSeen), self: seen.indexOf(actors[self]!) };
}

/** What each action gains on the one that was taken, with all other robots acting as the skirmish says. */
function gains(
  { sandbox, rules }: TeamTurn,
  { turn, player }: Situation<ClashBoard>,
  { actors, actions, self }: Skirmish,
  candidates: readonly number[],
): number[] {
  const taken = actions[self]!;
  const lead = (): number => (player === 0 ? 1 : -1) * leadOf(sandbox.play(actors, actions), rules, turn);
  const base = lead();
  const result = candidates.map((action) => ((actions[self] = action) === taken ? 0 : lead() - base));
  actions[self] = taken;
  return result;
}

/** The mean of those gains over a round of draws of the enemy's actions. */
function expectedGains(
  team: TeamTurn,
  situation: Situation<ClashBoard>,
  seen: Skirmish,
  candidates: readonly number[],
  { from, to }: (typeof ROUNDS)[number],
): number[] {
  const drawn = seen.actors.map(({ id }) => team.draws.get(id));
  // An enemy with fixed habits does the same in many draws, and those are played once.
  const distinct = new Map<string, { actions: number[]; count: number }>();
  for (let draw = from; draw < to; draw++) {
    const actions = seen.actions.map((action, place) => drawn[place]?.[draw] ?? action);
    const key = String.fromCharCode(...actions);
    const known = distinct.get(key);
    if (known) known.count++;
    else distinct.set(key, { actions, count: 1 });
  }
  const means = candidates.map(() => 0);
  for (const { actions, count } of distinct.values()) {
    gains(team, situation, { ...seen, actions }, candidates).forEach(
      (gain, index) => (means[index]! += (gain * count) / (to - from)),
    );
  }
  return means;
}

/** Values and outcomes are in robots, and count from the command that was given. Its friends act as they did. */
export function weighCommands(team: TeamTurn, situation: Situation<ClashBoard>, wantsAll: boolean): Choice[] {
  const { torus } = team.sandbox;
  const real = skirmishAround(torus, team.actors, situation, RADIUS);
  const seen = asSeen(real, team.draws);
  const taken = real.actions[real.self]!;
  const sensible = sensibleActions(torus, seen);
  const candidates = [...COMMANDS.keys()].filter(
    (action) => wantsAll || action === taken || sensible.includes(action),
  );
  const outcomes = gains(team, situation, real, candidates);
  const isInContact = sensible.includes(EXPLODE);
  if (!wantsAll && !isInContact && Math.max(...outcomes) < PROMISING) return [];

  const values = expectedGains(team, situation, seen, candidates, ROUNDS[0]);
  const closer = candidates.filter(
    (_, index) =>
      wantsAll ||
      values[index]! >= PROMISING ||
      (outcomes[index]! >= PROMISING && values[index]! > -PROMISING),
  );
  if (closer.length > 0) {
    expectedGains(team, situation, seen, closer, ROUNDS[1]).forEach(
      (value, index) => (values[candidates.indexOf(closer[index]!)] = value),
    );
  }
  return candidates.map((action, index) => ({
    command: COMMANDS[action]!,
    value: values[index]!,
    outcome: outcomes[index]!,
  }));
}
