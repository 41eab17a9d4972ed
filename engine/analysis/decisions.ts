import type { Recording } from '../game/game.ts';
import { orderName, playerName } from '../replay/narrate.ts';
import {
  type Analyst,
  type Choice,
  type Explanation,
  type Grade,
  GRADES,
  type Situation,
} from './reviewer.ts';

/** A command, beside another that would have done better. */
export interface Comparison {
  turn: number;
  player: number;
  /** The bot that had the seat on this turn. */
  name: string;
  /** As in an order: negative where a player answers for itself. */
  unit: number;
  command: string;
  message?: string;
  better: string;
  cost: number;
}

/** A command that was foreseeably worse than another, and also did cost. The cost is the lesser of the two. */
export interface Decision extends Comparison, Explanation {
  grade: Grade;
}

/** Good: the command was foreseeably worse, and got away with it. Bad: it was sound, and another turned out better. */
export interface Luck extends Comparison {
  kind: 'good' | 'bad';
  text: string;
}

export interface TurnReview {
  decisions: Decision[];
  luck: Luck[];
  /** For each command with something at stake, what it gave away by what its player could know. */
  losses: number[];
}

type Grades = Readonly<Record<Grade, number>>;
type Gain = { better: string; cost: number };

/** Sums of fractions are never exact, and nobody reads the fourth decimal. */
export function rounded(figure: number): number {
  return Math.round(figure * 1000) / 1000 || 0;
}

export function byCost(a: { cost: number }, b: { cost: number }): number {
  return b.cost - a.cost;
}

/** Every command that was given on a turn. */
export function situationsOn(match: Recording, turn: number): Situation[] {
  const board = match.boardAt(turn - 1);
  const orders = (match.turnAt(turn)?.answers ?? []).flatMap((answer, player) =>
    answer.orders.flatMap(({ unit, command }) => (command ? { player, unit, command } : [])),
  );
  const commands = new Map(orders.map(({ unit, command }) => [unit, command]));
  return orders.map((order) => ({ turn, board, commands, ...order }));
}

/** The choice that gains most on the given command, by a measure of what it promised and what it brought. */
function bestGain(
  choices: readonly Choice[],
  command: string,
  measure: (foreseen: number, actual: number) => number,
): Gain {
  const given = choices.find((choice) => choice.command === command);
  let best = { better: command, cost: 0 };
  for (const { command: better, value, outcome = value } of given ? choices : []) {
    const cost = rounded(measure(value - given!.value, outcome - (given!.outcome ?? given!.value)));
    if (cost > best.cost) best = { better, cost };
  }
  return best;
}

function luckOf(
  choices: readonly Choice[],
  command: string,
  loss: Gain,
  grades: Grades,
): Gain & Pick<Luck, 'kind'> {
  if (loss.cost >= grades.inaccuracy) return { ...loss, kind: 'good' };
  return { ...bestGain(choices, command, (_, actual) => actual), kind: 'bad' };
}

/** Two friends that collide have made one mistake. Each is charged what is left once those before it are put right. */
function withoutEchoes(
  analyst: Analyst,
  costly: (Gain & { situation: Situation })[],
  grades: Grades,
): typeof costly {
  const mended = new Map(costly[0]?.situation.commands);
  const guilt = ({ situation }: (typeof costly)[number]): number =>
    Number(analyst.hurtsOwnSide?.(situation) ?? false);
  return costly
    .toSorted((a, b) => guilt(b) - guilt(a) || byCost(a, b))
    .flatMap(({ situation, better, cost }, place) => {
      const choices = place === 0 ? undefined : analyst.weigh({ ...situation, commands: mended });
      const pair = choices?.filter(({ command }) => command === better || command === situation.command);
      const left = pair ? Math.min(cost, bestGain(pair, situation.command, Math.min).cost) : cost;
      if (left < grades.inaccuracy) return [];
      mended.set(situation.unit, better);
      return { situation, better, cost: left };
    });
}

/** Judges the commands of one player on one turn. */
export function reviewTurn(
  match: Recording,
  analyst: Analyst,
  grades: Grades,
  situations: readonly Situation[],
): TurnReview {
  const review: TurnReview = { decisions: [], luck: [], losses: [] };
  const compare = ({ turn, player, unit, command }: Situation, { better, cost }: Gain): Comparison => {
    const { message } = match.turnAt(turn)!.answers[player]!.orders.find((order) => order.unit === unit)!;
    const name = playerName(match, player, turn);
    return { turn, player, name, unit, command, ...(message && { message }), better, cost };
  };
  const explain = (situation: Situation, better: string): Explanation => {
    const { command, unit, turn } = situation;
    const text = `${better} is better than ${command} for ${orderName(match, match.boardAt(turn - 1), unit)}.`;
    return { text, habit: `Plays ${command}`, circumstances: [[`instead of ${better}`]] };
  };
  const explained = analyst.explain?.bind(analyst) ?? explain;

  const costly: (Gain & { situation: Situation })[] = [];
  for (const situation of situations) {
    const choices = analyst.weigh(situation);
    if (choices.length === 0) continue;
    const loss = bestGain(choices, situation.command, (foreseen) => foreseen);
    const gain = bestGain(choices, situation.command, Math.min);
    review.losses.push(loss.cost);
    if (gain.cost >= grades.inaccuracy) {
      costly.push({ ...gain, situation });
      continue;
    }
    const { kind, ...luck } = luckOf(choices, situation.command, loss, grades);
    if (luck.cost < grades.mistake) continue;
    const text =
      kind === 'bad'
        ? explained(situation, luck.better).text
        : `${situation.command} comes off for ${orderName(match, match.boardAt(situation.turn - 1), situation.unit)} this time, but ${luck.better} promised more.`;
    review.luck.push({ ...compare(situation, luck), kind, text });
  }
  for (const { situation, ...gain } of withoutEchoes(analyst, costly, grades)) {
    const grade = GRADES.findLast((name) => gain.cost >= grades[name])!;
    review.decisions.push({ ...compare(situation, gain), grade, ...explained(situation, gain.better) });
  }
  return review;
}
