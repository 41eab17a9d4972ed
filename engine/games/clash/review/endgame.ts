// Near the end, only the result counts: more robots, and then more HP.
import type { Field } from '../field.ts';
import type { ClashRules } from '../rules.ts';
import { stepsBetween } from './skirmish.ts';

/** The leads with which player 0 is expected to end the match, and their variances. Those of parts of a board add up. */
export type Finish = readonly [robots: number, robotVariance: number, hp: number, hpVariance: number];

/** Over this many turns, values go over from what robots and HP are worth in a fight to what they are worth at the end. */
const ENDGAME_TURNS = 8;
/** Fights are followed for this many turns at most. */
const FIGHT_TURNS = 4;
/** In robots: the gap between winning and losing, and a point of HP, which only breaks a tie. */
const WIN_WORTH = 3;
const HP_WORTH = 0.005;
/** The chance that a robot falls to enemies that could destroy it many times over. It may flee, or guard. */
const MOST_RISK = 0.5;

/** From 0, before the endgame, to 1 at the end. */
export function endgameShare(turnsLeft: number): number {
  return Math.min(Math.max(1 - turnsLeft / ENDGAME_TURNS, 0), 1);
}

export function isSpawnToCome({ spawnRounds, spawnEvery, turns }: ClashRules, turn: number): boolean {
  return spawnRounds > 0 && Math.ceil(turn / spawnEvery) * spawnEvery < turns;
}

/** It is exact where no turn is left, or no enemies are near each other. */
export function expectFinish(field: Field, { attackDamage }: ClashRules, turnsLeft: number): Finish {
  const turns = Math.min(turnsLeft, FIGHT_TURNS);
  const all = field.robots();
  let [robots, robotVariance, hpLead, hpVariance] = [0, 0, 0, 0];
  for (const { player, cell, hp } of all) {
    let threat = 0;
    for (const other of turns > 0 ? all : []) {
      if (other.player === player) continue;
      threat += attackDamage * Math.max(turns + 1 - stepsBetween(field.torus, cell, other.cell), 0);
    }
    const risk = threat < hp ? 0 : MOST_RISK * (1 - hp / (threat + attackDamage));
    const side = player === 0 ? 1 : -1;
    robots += side * (1 - risk);
    robotVariance += risk * (1 - risk);
    hpLead += side * hp;
    hpVariance += (Math.min(threat, hp) / 2) ** 2;
  }
  return [robots, robotVariance, hpLead, hpVariance];
}

export function addFinish(a: Finish, b: Finish, times = 1): Finish {
  return [a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2], a[3] + times * b[3]];
}

/** The logistic curve stands in for the normal one. Without variance, it is 0, 0.5 or 1. */
function chanceAboveZero(mean: number, variance: number): number {
  if (variance < 1e-9) return (1 + Math.sign(mean)) / 2;
  return 1 / (1 + Math.exp((-1.7 * mean) / Math.sqrt(variance)));
}

/** Player 0's chance to win, in which a draw counts half. */
export function winChance([robots, robotVariance, hp, hpVariance]: Finish): number {
  const ahead = chanceAboveZero(robots - 0.5, robotVariance);
  const level = chanceAboveZero(robots + 0.5, robotVariance) - ahead;
  return ahead + level * chanceAboveZero(hp, hpVariance);
}

/** Player 0's lead in robots. `share` of it goes by the score at the end, and `stake` says how much the result counts. */
export function endgameLead(lead: number, finish: Finish, share: number, stake: number): number {
  const [robots, , hp] = finish;
  return (1 - share) * lead + share * (robots + HP_WORTH * hp) + stake * WIN_WORTH * winChance(finish);
}
