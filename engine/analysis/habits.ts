import { bestOf } from '../game/best.ts';
import { byCost, type Decision, rounded } from './decisions.ts';
import { groupBy, withoutNumbers } from './ledger.ts';

export interface Habit<D extends Decision = Decision> {
  /** The bot that has it. */
  name: string;
  title: string;
  cost: number;
  count: number;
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
    ...(message && { message }),
    examples: members.toSorted(byCost).slice(0, EXAMPLES),
  };
  const counted = new Set(members);
  const rest = kind.filter((one) => !counted.has(one));
  return rest.length > 0 ? [found, ...split(rest)] : [found];
}

/** Each bot's costly decisions in groups, the costliest first. */
export function habitsOf<D extends Decision>(decisions: readonly D[]): Habit<D>[] {
  const kinds = groupBy(decisions, ({ name, habit, remedy }) => JSON.stringify([name, habit, remedy]));
  return [...kinds.values()].flatMap(split).sort(byCost);
}
