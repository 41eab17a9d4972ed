import { COMMANDS } from '../../commands.ts';
import { ATTACK, EXPLODE, EXPOSED, HOLD, MOVE } from './actions.ts';
import type { Patch } from './patch.ts';
import { WEIGHTS } from './weights.ts';

/** Why an enemy might take an action, with the log-odds that we give each before we have watched it. */
const FIRST_GUESS = {
  guard: 0,
  strike: 2,
  ambush: -0.5,
  pointlessAttack: -4,
  engage: -0.7,
  flank: 0.3,
  withdraw: 0,
  roam: -1.2,
  bump: -4,
  losingBlast: -4,
  evenBlast: 0,
  winningBlast: 3,
};

type Motive = keyof typeof FIRST_GUESS;

const MOTIVES = Object.keys(FIRST_GUESS) as Motive[];
const MOTIVE_INDEX = new Map(MOTIVES.map((motive, index) => [motive, index]));

/** A cue is a motive together with one fact about the situation. Each action has this many. */
const CUES_PER_ACTION = 8;
const VALUES_PER_FACT = 20;
const CUES_PER_MOTIVE = CUES_PER_ACTION * VALUES_PER_FACT;

/** A weight for every cue. Only the first of each motive, which holds in any situation, is set. */
function firstGuesses(): Float64Array {
  const weights = new Float64Array(MOTIVES.length * CUES_PER_MOTIVE);
  MOTIVES.forEach((motive, index) => (weights[index * CUES_PER_MOTIVE] = FIRST_GUESS[motive]));
  return weights;
}

const Contact = { none: 0, inReach: 1, diagonal: 2, duel: 3, outnumbered: 4 } as const;

/** What one enemy has to go on. */
class Situation {
  readonly cues: number[] = Array<number>(COMMANDS.length * CUES_PER_ACTION).fill(0);
  private readonly hp: number;
  private readonly contact: number;
  private readonly weakestBeside: number;

  constructor(
    private readonly patch: Patch,
    private readonly cell: number,
  ) {
    this.hp = -patch.hp[cell]!;
    let weakest = Infinity;
    let isInReach = false;
    for (let direction = 0; direction < 4; direction++) {
      const beside = patch.torus.neighbour(cell, direction);
      if (patch.hp[beside]! > 0) weakest = Math.min(weakest, patch.hp[beside]!);
      isInReach ||= patch.hp[patch.torus.neighbour(beside, direction)]! > 0;
    }
    this.weakestBeside = weakest;
    if (weakest < Infinity) this.contact = patch.oursBeside(cell) > 1 ? Contact.outnumbered : Contact.duel;
    else if (this.oursAround(cell) > 0) this.contact = Contact.diagonal;
    else this.contact = isInReach ? Contact.inReach : Contact.none;
  }

  guard(): void {
    this.note(HOLD, 'guard', 0, this.oursAround(this.cell), Number(this.weakestBeside > this.hp));
  }

  move(direction: number): void {
    const { patch } = this;
    const to = patch.torus.neighbour(this.cell, direction);
    const action = MOVE + direction;
    const threats = patch.oursBeside(to);
    if (patch.hp[to] !== 0) return this.note(action, 'bump', direction, Number(patch.hp[to]! > 0), threats);
    if (threats > 0) {
      const motive = this.joinsFight(to) ? 'flank' : 'engage';
      const isHeadOn = patch.hp[patch.torus.neighbour(to, direction)]! > 0;
      return this.note(action, motive, direction, threats, Number(isHeadOn));
    }
    const motive = this.contact >= Contact.duel ? 'withdraw' : 'roam';
    this.note(action, motive, direction, this.oursAround(to), this.theirsBeside(to));
  }

  attack(direction: number): void {
    const { patch } = this;
    const at = patch.torus.neighbour(this.cell, direction);
    const action = ATTACK + direction;
    const victim = patch.hp[at]!;
    if (victim > 0) {
      const appeal = Number(victim === this.weakestBeside) + 2 * Number(victim <= EXPOSED.attack);
      const edge = Number(victim > this.hp) + 2 * this.theirsBeside(at);
      return this.note(action, 'strike', direction, appeal, edge);
    }
    const comers = victim === 0 ? patch.oursBeside(at) : 0;
    const isHeadOn = patch.hp[patch.torus.neighbour(at, direction)]! > 0;
    this.note(action, comers > 0 ? 'ambush' : 'pointlessAttack', direction, comers, Number(isHeadOn));
  }

  explode(): void {
    let robotsWon = this.hp > EXPOSED.blast ? -1 : 0;
    let hitsWon = 0;
    for (const at of this.patch.torus.squares[this.cell]!) {
      const hp = this.patch.hp[at]!;
      if (at !== this.cell) hitsWon += Math.sign(hp);
      if (Math.abs(hp) <= EXPOSED.blast) robotsWon += Math.sign(hp);
    }
    const isEven = robotsWon === 0 || (this.hp <= EXPOSED.blast && hitsWon > 1);
    const motive = robotsWon > 0 ? 'winningBlast' : isEven ? 'evenBlast' : 'losingBlast';
    const net = (count: number): number => 4 + Math.max(-2, Math.min(count, 4));
    this.note(EXPLODE, motive, 0, net(robotsWon), net(hitsWon));
  }

  /** The last two facts depend on the motive. */
  private note(
    action: number,
    motive: Motive,
    direction: number,
    detail: number,
    circumstance: number,
  ): void {
    const { cues, contact } = this;
    const health = Math.min(Math.floor((this.hp - 1) / EXPOSED.attack), 3);
    const isInFight = Number(contact >= Contact.duel);
    const facts = [
      0,
      direction,
      contact,
      health,
      contact * 4 + health,
      detail,
      circumstance,
      detail * 2 + isInFight,
    ];
    const first = MOTIVE_INDEX.get(motive)! * CUES_PER_MOTIVE;
    for (let fact = 0; fact < CUES_PER_ACTION; fact++) {
      cues[action * CUES_PER_ACTION + fact] = first + fact * VALUES_PER_FACT + facts[fact]!;
    }
  }

  private oursAround(cell: number): number {
    let count = 0;
    for (const at of this.patch.torus.squares[cell]!) if (this.patch.hp[at]! > 0) count++;
    return count;
  }

  /** Not counting this enemy itself. */
  private theirsBeside(cell: number): number {
    let count = 0;
    for (let direction = 0; direction < 4; direction++) {
      const at = this.patch.torus.neighbour(cell, direction);
      if (at !== this.cell && this.patch.hp[at]! < 0) count++;
    }
    return count;
  }

  private joinsFight(cell: number): boolean {
    for (let direction = 0; direction < 4; direction++) {
      const at = this.patch.torus.neighbour(cell, direction);
      if (this.patch.hp[at]! > 0 && this.theirsBeside(at) > 0) return true;
    }
    return false;
  }
}

/** The cues for all actions of the enemy on a cell, action by action. */
function cuesFor(patch: Patch, cell: number): readonly number[] {
  const situation = new Situation(patch, cell);
  situation.guard();
  situation.explode();
  for (let direction = 0; direction < 4; direction++) {
    situation.move(direction);
    situation.attack(direction);
  }
  return situation.cues;
}

/** An enemy in sight, and what we expect of it. */
export interface Enemy {
  readonly cell: number;
  readonly hp: number;
  /** The chance of each action. */
  readonly odds: readonly number[];
  readonly cues: readonly number[];
}

/** Not worth the time to correct. */
const SMALL_ERROR = 0.005;

function normalise(shares: number[]): number[] {
  let total = 0;
  for (const share of shares) total += share;
  for (let index = 0; index < shares.length; index++) shares[index]! /= total;
  return shares;
}

/** The opponent's habits: a softmax over the cues of each action, fitted during the match by AdaGrad. */
export class EnemyModel {
  private readonly weights = firstGuesses();
  /** For each cue, the sum of its squared errors. A cue that has been corrected often moves slowly. */
  private readonly experience = new Float64Array(this.weights.length).fill(WEIGHTS.learning.inertia);

  predict(patch: Patch, cell: number): Enemy {
    const cues = cuesFor(patch, cell);
    const shares: number[] = [];
    for (let action = 0; action < COMMANDS.length; action++) {
      let logOdds = 0;
      for (let cue = action * CUES_PER_ACTION; cue < (action + 1) * CUES_PER_ACTION; cue++) {
        logOdds += this.weights[cues[cue]!]!;
      }
      shares.push(Math.exp(logOdds));
    }
    return { cell, hp: -patch.hp[cell]!, odds: normalise(shares), cues };
  }

  /** We never see an action, only how well each would explain what followed. */
  learn({ odds, cues }: Enemy, likelihoods: readonly number[]): void {
    const inference = normalise(odds.map((chance, action) => chance * likelihoods[action]!));
    for (let action = 0; action < COMMANDS.length; action++) {
      const error = inference[action]! - odds[action]!;
      if (Math.abs(error) < SMALL_ERROR) continue;
      for (let index = action * CUES_PER_ACTION; index < (action + 1) * CUES_PER_ACTION; index++) {
        const cue = cues[index]!;
        this.experience[cue]! += error * error;
        this.weights[cue]! += (WEIGHTS.learning.rate * error) / Math.sqrt(this.experience[cue]!);
      }
    }
  }
}
