import { InputError } from '../../formats/errors.ts';
import type { Game, Recording } from '../game/game.ts';
import { botsIn, type Focus, isInFocus } from '../replay/focus.ts';
import { playerName } from '../replay/narrate.ts';
import { failureSentences, finalRanks, turnsPlayed } from '../replay/summary.ts';
import { byCost, type Decision, type Luck, reviewTurn, rounded, situationsOn } from './decisions.ts';
import { type Ledger, ledgerOf, type Posting, postingsOf } from './ledger.ts';
import type { Analyst, LastChance } from './reviewer.ts';
import { type TurningPoint, turningPointsOf } from './turning-points.ts';

/** One bot's part in a match. In a fork, a seat has had several. */
export interface Performance {
  name: string;
  player: number;
  /** How many of its commands had something at stake, and what those gave away by what it could know. */
  judged: number;
  loss: number;
  ledger: Ledger;
}

/** Plain data, which can leave a thread. */
export interface MatchReview {
  /** The game's id. */
  game: string;
  /** The costliest first. */
  decisions: Decision[];
  luck: Luck[];
  performances: Performance[];
  /** Of the bots that ended the match, by seat. */
  names: string[];
  /** The position of the first of `chances` and `reach`. */
  start: number;
  chances: number[] | null;
  turningPoints: TurningPoint[];
  reach: number[] | null;
  /** True for a game for one that was played to its end and lost. */
  isLost: boolean;
  lastChance: LastChance | null;
  /** Who was disqualified, in words. */
  failures: string[];
}

export function reviewerOf({ review, title }: Game): NonNullable<Game['review']> {
  if (review) return review;
  throw new InputError(
    `${title} has no review, since its game does not say how to weigh a command (the member "review").`,
  );
}

function positionsOf({ start, end }: Recording): number[] {
  return Array.from({ length: end - start + 1 }, (_, index) => start + index);
}

function chancesOf(match: Recording, analyst: Analyst): number[] | null {
  if (!analyst.chance || match.header.players.length !== 2) return null;
  const chances = positionsOf(match).map((position) =>
    rounded(analyst.chance!(match.boardAt(position), position)),
  );
  const winner = finalRanks(match) && match.result!.winner;
  return winner === undefined ? chances : chances.with(-1, winner === null ? 0.5 : 1 - winner);
}

/** Reviews a match, and pauses after each turn to say which that was. */
export function* reviewInSteps(
  game: Game,
  match: Recording,
  focus: Focus = {},
  analyst: Analyst = reviewerOf(game).analyse(match),
): Generator<number, MatchReview> {
  const { grades } = reviewerOf(game);
  const bots = botsIn(match.header)
    .filter(({ name, player }) => isInFocus(focus, player, name))
    .map((bot) => ({ ...bot, judged: 0, loss: 0, postings: [] as Posting[], previous: [] as Decision[] }));
  const decisions: Decision[] = [];
  const luck: Luck[] = [];
  for (let turn = match.start + 1, last = turnsPlayed(match); turn <= last; turn++) {
    const situations = situationsOn(match, turn);
    const harms = analyst.harms?.(turn) ?? [];
    for (const bot of bots.filter(({ name, player }) => playerName(match, player, turn) === name)) {
      const own = situations.filter(({ player }) => player === bot.player);
      const judged = reviewTurn(match, analyst, grades, own);
      const isRepeated = ({ unit, command }: Decision): boolean =>
        bot.previous.some((one) => one.unit === unit && one.command === command) &&
        !!analyst.isStandoff?.(own.find((one) => one.unit === unit)!);
      const charged = judged.decisions.filter((decision) => !isRepeated(decision));
      bot.previous = judged.decisions;
      decisions.push(...charged);
      luck.push(...judged.luck);
      bot.judged += judged.losses.length;
      for (const loss of judged.losses) bot.loss += loss;
      const orders = match.turnAt(turn)!.answers[bot.player]!.orders.filter(({ command }) => command);
      const costs = new Map(charged.map(({ unit, cost }) => [unit, cost]));
      for (const order of orders) bot.postings.push({ order, orders: 1, cost: costs.get(order.unit) });
      for (const posting of postingsOf(orders, harms)) bot.postings.push(posting);
    }
    yield turn;
  }
  const chances = chancesOf(match, analyst);
  const isLost = match.header.players.length === 1 && !!finalRanks(match) && match.result!.winner === null;
  return {
    game: game.id,
    decisions: decisions.sort(byCost),
    luck: luck.sort(byCost),
    performances: bots.map(({ name, player, judged, loss, postings }) => ({
      name,
      player,
      judged,
      loss,
      ledger: ledgerOf(postings),
    })),
    names: match.header.players.map(({ name }) => name),
    start: match.start,
    chances,
    turningPoints: turningPointsOf(chances ?? [], match.start),
    reach: analyst.reach ? positionsOf(match).map((position) => analyst.reach!(position)) : null,
    isLost,
    lastChance: (isLost && analyst.lastChance?.()) || null,
    failures: failureSentences(match),
  };
}

export function reviewMatch(game: Game, match: Recording, focus?: Focus): MatchReview {
  const steps = reviewInSteps(game, match, focus);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
