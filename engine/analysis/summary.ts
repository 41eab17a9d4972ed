import { botOf } from '../replay/focus.ts';
import { byCost, type Decision, type Luck, rounded } from './decisions.ts';
import { type Habit, habitsOf } from './habits.ts';
import { groupBy, type Ledger, mergeLedgers } from './ledger.ts';
import type { MatchReview } from './review.ts';
import type { Grade, Reviewer } from './reviewer.ts';

export type Scale = Pick<Reviewer<unknown>, 'currency' | 'grades'>;

export type Filed<T> = T & { file: string };

export interface PlayerSummary {
  name: string;
  /** From 0 to 100, or null if none of its commands had anything at stake. */
  accuracy: number | null;
  matches: number;
  grades: Record<Grade, number>;
  /** What its good and its bad luck came to. */
  luck: Record<Luck['kind'], number>;
  ledger: Ledger;
}

/** The reviews of one match or many, taken together. */
export interface Summary {
  decisions: Filed<Decision>[];
  luck: Filed<Luck>[];
  habits: Habit<Filed<Decision>>[];
  players: PlayerSummary[];
}

/** It falls to 37 for a bot whose average command is a mistake. */
function accuracyOf(loss: number, judged: number, { grades }: Scale): number | null {
  return judged > 0 ? Math.round(1000 * Math.exp(-loss / judged / grades.mistake)) / 10 : null;
}

function sum<T>(items: readonly T[], figureOf: (item: T) => number): number {
  return items.reduce((all, item) => all + figureOf(item), 0);
}

/** Over several matches, a bot is followed by its name, whatever its seat. */
export function summarise(reviews: readonly Filed<MatchReview>[], scale: Scale): Summary {
  const gather = <T extends { name: string }>(itemsOf: (review: MatchReview) => T[]): Filed<T>[] =>
    reviews.flatMap((review) =>
      itemsOf(review).map((item) => ({
        file: review.file,
        ...item,
        name: reviews.length > 1 ? botOf(item.name) : item.name,
      })),
    );
  const decisions = gather((review) => review.decisions).sort(byCost);
  const luck = gather((review) => review.luck).sort(byCost);
  const performances = groupBy(
    gather((review) => review.performances),
    ({ name }) => name,
  );
  const players = [...performances].map(([name, own]) => {
    const count = (grade: Grade): number =>
      sum(decisions, (one) => Number(one.name === name && one.grade === grade));
    const total = (kind: Luck['kind']): number =>
      rounded(sum(luck, (one) => (one.name === name && one.kind === kind ? one.cost : 0)));
    const [loss, judged] = [sum(own, (one) => one.loss), sum(own, (one) => one.judged)];
    return {
      name,
      accuracy: accuracyOf(loss, judged, scale),
      matches: new Set(own.map(({ file }) => file)).size,
      grades: { inaccuracy: count('inaccuracy'), mistake: count('mistake'), blunder: count('blunder') },
      luck: { good: total('good'), bad: total('bad') },
      ledger: mergeLedgers(own.map(({ ledger }) => ledger)),
    };
  });
  return { decisions, luck, habits: habitsOf(decisions), players };
}
