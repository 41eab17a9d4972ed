// A finding is what there is to say about one command: it has tags, and a cost where a better command is known.
import { InputError } from '../../formats/errors.ts';
import type { Turn } from '../../formats/replay/model.ts';
import { quote, scoreFigure, shortened } from '../../formats/text.ts';
import type { ReplayGame, Recording } from '../game/game.ts';
import { orderId, unitOrNull } from '../game/units.ts';
import { marksOf, unitOfLine } from '../replay/bot-log.ts';
import { narrate, playerName } from '../replay/narrate.ts';
import { findSurprises } from './options.ts';
import type { Explanation, Grade, Tagging } from './reviewer.ts';

export interface Finding {
  turn: number;
  player: number;
  /** Null if it is about a whole answer, as where a player answers for itself. */
  unit: number | null;
  tags: string[];
  text: string;
  cost?: number;
}

/** A finding with a cost. Unless it is a decision, it has one of the tags of `LUCK`. */
export interface Comparison extends Finding {
  /** The bot that had the seat on this turn. */
  name: string;
  command: string;
  message?: string;
  better: string;
  cost: number;
}

/** A command that was foreseeably worse than another, and also did cost. */
export interface Decision extends Comparison, Explanation {
  grade: Grade;
  /** True if the better command would have had a better result. */
  isDecisive?: boolean;
  /** Where the bot told its options: its own scores for the two commands, or null for one that was not among them. */
  scores?: { given: number | null; better: number | null };
}

export const LUCK = { bad: 'bad-luck', good: 'good-luck' } as const;

/** An answer that took this share of its limit may miss it on a busier machine. */
const CLOSE_TO_LIMIT = 0.8;
const SLOW_ANSWER = 'slow-answer';

/** The tags that come from what a bot said, and are no judgement of it. */
export const LOG_TAGS = { flag: 'flag', surprise: 'surprise', changed: 'changed-answer' } as const;

export function isFromLog({ tags }: Finding): boolean {
  return Object.values<string>(LOG_TAGS).some((tag) => tags.includes(tag));
}

/** Whether the better command was among the bot's options, or null if it gave none. */
export function wasConsidered({ scores }: Decision): boolean | null {
  return scores ? scores.better !== null : null;
}

export function isDecision<F extends Finding>(finding: F): finding is F & Decision {
  return 'grade' in finding;
}

export function isLuck<F extends Finding>(finding: F): finding is F & Comparison {
  return finding.cost !== undefined && !isDecision(finding);
}

export function luckKind({ tags }: Finding): keyof typeof LUCK {
  return tags.includes(LUCK.good) ? 'good' : 'bad';
}

export function byCost({ cost: a = 0 }: { cost?: number }, { cost: b = 0 }: { cost?: number }): number {
  return b - a;
}

/** The tags that need no search, with what each means. */
export function eventTags(game: ReplayGame): Record<string, string> {
  return {
    [LOG_TAGS.flag]: 'The bot marked the turn with @flag.',
    ...(!game.review?.analyse && {
      [LOG_TAGS.surprise]: 'The score of the option that the bot chose fell sharply.',
    }),
    [LOG_TAGS.changed]: 'The bot that was rerun on this match answers otherwise.',
    ...game.review?.tags,
    [SLOW_ANSWER]: `An answer took ${CLOSE_TO_LIMIT * 100}% of the game's time limit or more.`,
  };
}

/** Every tag that a game's findings can have. */
export function allTags(game: ReplayGame): Record<string, string> {
  return {
    [LUCK.bad]: 'The command was sound, and another turned out better.',
    [LUCK.good]: 'The command was foreseeably worse, and got away with it.',
    ...eventTags(game),
  };
}

/** What the rules allow for an answer, whatever clock the match was played with. */
function usualLimit({ start, turns, header }: Recording, turn: number, player: number): number {
  const isFirst = start === 0 && turns.find(({ answers }) => answers[player]!.asked)?.turn === turn;
  return isFirst ? header.rules.firstAnswerMs : header.rules.answerMs;
}

/** The time limit that applied to a player's answer on a turn. It is infinite if there was none. */
export function timeLimitOf(match: Recording, turn: number, player: number): number {
  const limitMs = match.turnAt(turn)?.answers[player]?.limitMs;
  return limitMs === undefined ? usualLimit(match, turn, player) : (limitMs ?? Infinity);
}

function tagSlowAnswers(match: Recording): Tagging[] {
  return match.turns.flatMap(({ turn, answers }) =>
    answers.flatMap(({ micros = 0 }, player) => {
      const [ms, limit] = [micros / 1000, usualLimit(match, turn, player)];
      if (ms < limit * CLOSE_TO_LIMIT) return [];
      const whose = timeLimitOf(match, turn, player) === limit ? 'its' : 'the usual';
      const text = `${playerName(match, player, turn)} takes ${ms.toFixed(1)} of ${whose} ${shortened(limit)} ms`;
      return { tag: SLOW_ANSWER, turn, phase: 0, player, unit: null, text };
    }),
  );
}

function tagChanges({ turn, answers }: Turn, player: number): Tagging[] {
  const { changes = [], failure } = answers[player]!.rerun ?? {};
  const about = { tag: LOG_TAGS.changed, turn, phase: 0, player };
  if (failure) return [{ ...about, unit: null, text: `The bot now fails. ${failure.split('\n')[0]}` }];
  return changes.map(({ unit, recorded, now }) => ({
    ...about,
    unit: unitOrNull(unit),
    text: `The bot now answers ${quote(now)}${answers[player]!.orders.length > 1 ? ` for unit ${unit}` : ''}, not ${quote(recorded)}`,
  }));
}

function tagLogs(game: ReplayGame, match: Recording): Tagging[] {
  const marked = match.turns.flatMap((played) =>
    played.answers.flatMap((answer, player) => [
      ...marksOf(answer, 'flag').map((flag) => ({
        tag: LOG_TAGS.flag,
        turn: played.turn,
        phase: 0,
        player,
        unit: unitOfLine(answer, flag),
        text: flag.text,
      })),
      ...tagChanges(played, player),
    ]),
  );
  const surprises = (game.review?.analyse ? [] : findSurprises(game, match)).map(
    ({ turn, player, unit, from, to }) => ({
      tag: LOG_TAGS.surprise,
      turn,
      phase: 0,
      player,
      unit: game.drawing ? null : unit,
      text: `The score of the bot's choice falls from ${scoreFigure(from)} to ${scoreFigure(to)}`,
    }),
  );
  return [...marked, ...surprises];
}

/** One finding for each command that has a tag or is among those with a cost, and one for each other tag, by turn. */
export function collectFindings(
  game: ReplayGame,
  match: Recording,
  costly: readonly Comparison[] = [],
): Finding[] {
  const keyOf = (one: Finding | Tagging): string => `${one.turn} ${orderId(one)}`;
  const findings = new Map<string, Finding>(costly.map((one) => [keyOf(one), one]));
  for (const tagging of game.review?.tag?.(match) ?? []) {
    const { tag, turn, player, text } = tagging;
    const known = findings.get(keyOf(tagging));
    findings.set(
      keyOf(tagging),
      known
        ? { ...known, tags: [...known.tags, tag], text: known.cost ? known.text : `${known.text}. ${text}` }
        : { turn, player, unit: unitOrNull(orderId(tagging)), tags: [tag], text },
    );
  }
  const others = [...tagSlowAnswers(match), ...tagLogs(game, match)].map(
    ({ tag, turn, player, unit, text }) => ({
      turn,
      player,
      unit,
      tags: [tag],
      text,
    }),
  );
  return [...findings.values(), ...others].sort((a, b) => a.turn - b.turn);
}

/** A tag or an event, as `find` lists it. An event need not belong to a player. */
export type Occurrence = Omit<Tagging, 'tag' | 'player'> & { kind: string; player: number | null };

function findEvents(match: Recording, type: string): Occurrence[] {
  return match.turns
    .filter(({ events }) => events.some((event) => event.type === type))
    .flatMap(({ turn }) => {
      const units = [...match.boardAt(turn - 1).units, ...match.boardAt(turn).units];
      return narrate(match, turn)
        .filter(({ event }) => event.type === type)
        .map(({ event, text }) => {
          const unit = typeof event.unit === 'number' ? event.unit : null;
          const owner = units.find(({ id }) => id === unit)?.player;
          const player = typeof event.player === 'number' ? event.player : (owner ?? null);
          return { kind: type, turn, phase: event.phase, player, unit, text };
        });
    });
}

/** `kind` is a type of event, a tag, or `mistake` for any disqualification and all tags but those from the logs. */
export function findKind(game: ReplayGame, match: Recording, kind: string): Occurrence[] {
  const types = Object.keys(match.header.eventTypes);
  const tags = Object.keys(eventTags(game));
  const tagged = (more: Tagging[] = []): Occurrence[] =>
    [...(game.review?.tag?.(match) ?? []), ...tagSlowAnswers(match), ...more]
      .map(({ tag, turn, phase, player, unit, text }) => ({ kind: tag, turn, phase, player, unit, text }))
      .sort((a, b) => a.turn - b.turn || a.phase - b.phase);
  if (kind === 'mistake') return [...tagged(), ...findEvents(match, 'disqualification')];
  // A game may have events of the same name.
  if (Object.values<string>(LOG_TAGS).includes(kind) && tags.includes(kind))
    return [...tagged(tagLogs(game, match)).filter((one) => one.kind === kind), ...findEvents(match, kind)];
  if (tags.includes(kind)) return tagged().filter((one) => one.kind === kind);
  if (types.includes(kind)) return findEvents(match, kind);
  throw new InputError(
    `There is no kind ${quote(kind)}. Events: ${types.join(', ')}.\nTags: ${tags.join(', ')}, or "mistake" for all of them.`,
  );
}
