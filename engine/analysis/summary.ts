import { bestOf, groupBy } from '../lists.ts';
import { withoutSeatNumber } from '../replay/focus.ts';
import {
  byCost,
  type Comparison,
  type Decision,
  isDecision,
  isLuck,
  type LUCK,
  luckKind,
  wasConsidered,
} from './findings.ts';
import { type Ledger, mergeLedgers, rounded, withoutNumbers } from './ledger.ts';
import type { MatchReview, Performance } from './review.ts';
import type { Costs, Grade } from './reviewer.ts';

export interface Habit<D extends Decision = Decision> {
  /** The bot that has it. */
  name: string;
  title: string;
  cost: number;
  count: number;
  /** Of those decisions for which the bot told its options, how many had the better command among them, and how many not. */
  considered: number;
  notConsidered: number;
  /** The debug message that goes with most of it, if one does. */
  message?: string;
  /** The costliest first. */
  examples: D[];
}

const EXAMPLES = 10;
/** A circumstance goes on the title if it holds for this share of the cost. The rest makes habits of its own. */
const TYPICAL = 0.7;

function costOf(decisions: readonly Decision[]): number {
  return decisions.reduce((sum, { cost }) => sum + cost, 0);
}

/** The first of the phrases of some decision that is typical of them all. */
function typicalPhrase(
  decisions: readonly Decision[],
  phrasesOf: (one: Decision) => readonly string[],
): string | undefined {
  const costs = new Map<string, number>();
  for (const one of decisions)
    for (const phrase of phrasesOf(one)) costs.set(phrase, (costs.get(phrase) ?? 0) + one.cost);
  const enough = TYPICAL * costOf(decisions);
  const typical = decisions.map((one) => phrasesOf(one).filter((phrase) => costs.get(phrase)! >= enough));
  return bestOf(
    [...groupBy(typical, (phrases) => phrases[0]).values()],
    (group) => group[0]!.length,
  )?.[0]![0];
}

/** Narrows decisions of one kind by each circumstance in turn, so that the title is true of all that it counts. */
function split<D extends Decision>(kind: D[]): Habit<D>[] {
  const { name, habit, remedy, circumstances = [] } = kind[0]!;
  const words = [habit];
  let members = kind;
  for (const slot of circumstances.keys()) {
    const phrasesOf = (one: Decision): readonly string[] => one.circumstances?.[slot] ?? [];
    const phrase = typicalPhrase(members, phrasesOf);
    if (phrase === undefined) continue;
    words.push(phrase);
    members = members.filter((one) => phrasesOf(one).includes(phrase));
  }
  const message = typicalPhrase(members, (one) =>
    one.message ? [one.message, withoutNumbers(one.message)] : [],
  );
  const found = {
    name,
    title: words.join(' ') + (remedy ? `, ${remedy}` : ''),
    cost: rounded(costOf(members)),
    count: members.length,
    considered: members.filter((one) => wasConsidered(one)).length,
    notConsidered: members.filter((one) => wasConsidered(one) === false).length,
    ...(message && { message }),
    examples: members.toSorted(byCost).slice(0, EXAMPLES),
  };
  const counted = new Set(members);
  const rest = kind.filter((one) => !counted.has(one));
  return rest.length > 0 ? [found, ...split(rest)] : [found];
}

/** Each bot's costly decisions in groups, the costliest first. */
export function groupHabits<D extends Decision>(decisions: readonly D[]): Habit<D>[] {
  const kinds = groupBy(decisions, ({ name, habit, remedy }) => JSON.stringify([name, habit, remedy]));
  return [...kinds.values()].flatMap(split).sort(byCost);
}

export type Scale = Pick<Costs, 'currency' | 'grades'>;

export type Filed<T> = T & { file: string };

export interface PlayerSummary {
  name: string;
  /** From 0 to 100, or null if none of its commands had anything at stake. */
  accuracy: number | null;
  matches: number;
  grades: Record<Grade, number>;
  /** What its good and its bad luck came to. */
  luck: Record<keyof typeof LUCK, number>;
  ledger: Ledger;
}

/** The reviews of one match or many, taken together. */
export interface Summary {
  decisions: Filed<Decision>[];
  luck: Filed<Comparison>[];
  habits: Habit<Filed<Decision>>[];
  players: PlayerSummary[];
}

function sum<T>(items: readonly T[], figureOf: (item: T) => number): number {
  return items.reduce((all, item) => all + figureOf(item), 0);
}

/**
 * In a game for one, the share of the score within reach that the bot kept.
 * Otherwise it goes by the mean loss, and is 37 for a bot whose average command is a mistake.
 */
function accuracyOf(own: readonly Performance[], { grades }: Scale): number | null {
  const judged = sum(own, (one) => one.judged);
  if (judged === 0) return null;
  const reachable = sum(own, ({ reach }) => reach?.before ?? 0);
  const share =
    reachable > 0
      ? sum(own, ({ reach }) => reach?.after ?? 0) / reachable
      : Math.exp(-sum(own, (one) => one.loss) / judged / grades.mistake);
  return Math.round(1000 * share) / 10;
}

/** Over several matches, a bot is followed by its name, whatever its seat. */
export function summarise(reviews: readonly Filed<MatchReview>[], scale: Scale): Summary {
  const gather = <T extends { name: string }>(itemsOf: (review: MatchReview) => T[]): Filed<T>[] =>
    reviews.flatMap((review) =>
      itemsOf(review).map((item) => ({
        file: review.file,
        ...item,
        name: reviews.length > 1 ? withoutSeatNumber(item.name) : item.name,
      })),
    );
  const decisions = gather((review) => review.findings.filter(isDecision)).sort(byCost);
  const luck = gather((review) => review.findings.filter(isLuck)).sort(byCost);
  const performances = groupBy(
    gather((review) => review.performances),
    ({ name }) => name,
  );
  const players = [...performances].map(([name, own]) => {
    const count = (grade: Grade): number =>
      sum(decisions, (one) => Number(one.name === name && one.grade === grade));
    const total = (kind: keyof typeof LUCK): number =>
      rounded(sum(luck, (one) => (one.name === name && luckKind(one) === kind ? one.cost : 0)));
    return {
      name,
      accuracy: accuracyOf(own, scale),
      matches: new Set(own.map(({ file }) => file)).size,
      grades: { inaccuracy: count('inaccuracy'), mistake: count('mistake'), blunder: count('blunder') },
      luck: { good: total('good'), bad: total('bad') },
      ledger: mergeLedgers(own.map(({ ledger }) => ledger)),
    };
  });
  return { decisions, luck, habits: groupHabits(decisions), players };
}
