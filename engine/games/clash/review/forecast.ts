import { randomForTurn } from '../../../game/random.ts';
import { EnemyModel } from '../bots/boss/enemy-model.ts';
import { Patch, sightFrom } from '../bots/boss/patch.ts';
import { COMMANDS } from '../commands.ts';
import type { Torus } from '../torus.ts';
import type { Actor } from './sandbox.ts';

/** Draws come in rounds, each of which is a fair sample by itself. */
export const ROUNDS = [
  { from: 0, to: 6 },
  { from: 6, to: 48 },
] as const;

/** For each enemy that a team can see, by id, the action that it takes in each draw. */
export type Draws = ReadonlyMap<number, Uint8Array>;

/** All that a team's robots see between them. */
function patchOf(torus: Torus, actors: readonly Actor[], player: number): Patch {
  const seen = torus.zeros.slice();
  for (const actor of actors) seen[actor.cell] = actor.player === player ? actor.hp : -actor.hp;
  const patch = new Patch(torus);
  for (const { id, cell } of actors.filter((actor) => actor.player === player)) {
    const square = sightFrom(torus, cell).map((at) => seen[at]!);
    patch.add(id, cell, square);
  }
  return patch;
}

/** Each action as often as its odds say, as nearly as a sample of this size can. */
function evenSample(odds: readonly number[], size: number, offset: number): number[] {
  let action = 0;
  let covered = odds[0]!;
  return Array.from({ length: size }, (_, index) => {
    while (covered < (index + offset) / size && action < odds.length - 1) covered += odds[++action]!;
    return action;
  });
}

/** What one team has reason to expect of the other, from its earlier turns. It is the model that `boss` plays by. */
export class Forecaster {
  private readonly model = new EnemyModel();

  constructor(
    private readonly torus: Torus,
    private readonly player: number,
  ) {}

  /** Draws the enemy's actions for the next turn, and only then learns from the real ones. */
  next(turn: number, actors: readonly Actor[], actions: readonly number[]): Draws {
    const { model, player } = this;
    const patch = patchOf(this.torus, actors, player);
    const random = randomForTurn(0n, turn);
    const enemies = actors.flatMap(({ id, cell }, rank) =>
      patch.hp[cell]! < 0 ? { id, taken: actions[rank], enemy: model.predict(patch, cell) } : [],
    );
    const draws = new Map<number, Uint8Array>();
    for (const { id, taken, enemy } of enemies) {
      const drawn = new Uint8Array(ROUNDS[1].to);
      for (const { from, to } of ROUNDS)
        drawn.set(random.shuffle(evenSample(enemy.odds, to - from, random.between(0, 1))), from);
      draws.set(id, drawn);
      model.learn(
        enemy,
        COMMANDS.map((_, action) => Number(action === taken)),
      );
    }
    return draws;
  }
}
