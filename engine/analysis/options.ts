/** The commands that a bot weighed, by its own `@option` lines. */

import { InputError } from '../../formats/errors.ts';
import { holdsCommands, outputOf } from '../../formats/replay/annex.ts';
import type { Answer, Replay } from '../../formats/replay/model.ts';
import { splitLines } from '../../formats/text.ts';
import { bestOf } from '../lists.ts';
import type { ReplayGame } from '../game/game.ts';
import { unitOrNull } from '../game/units.ts';
import { spellPlan } from '../match/plan.ts';
import { marksOf } from '../replay/bot-log.ts';

export interface BotOption {
  /** Of its unit in the bot's input, or null if it is for the whole answer. */
  place: number | null;
  /** As the bot wrote it. */
  command: string;
  score: number;
}

export interface RankedOption extends BotOption {
  /** In the game's one spelling, where there are rules and they take it. */
  spelled?: string;
  /** Why they do not. */
  problem?: string;
  isChosen?: boolean;
}

/** The scores of the options that a bot chose, for one of its units or for its whole answer. */
export interface ChosenScores {
  player: number;
  unit: number | null;
  points: { turn: number; score: number }[];
}

/** A fall is a surprise if it is among a bot's sharpest, and this many times its usual change. */
const SURPRISES = { most: 5, factor: 2 };

/** As they were printed. A bot that gives one command need not name its unit. */
export function optionsOf(answer: Answer): BotOption[] {
  const only = answer.orders.length === 1 ? 0 : null;
  return marksOf(answer, 'option').map(({ place, command, score }) => ({
    place: place ?? only,
    command,
    score,
  }));
}

/** Its id. A replay that knows no units has only the bot's own number for it. */
export function unitAtPlace({ orders }: Answer, place: number | null): number | null {
  return place === null || !orders[place] ? place : unitOrNull(orders[place].unit);
}

function spell({ protocol }: ReplayGame, line: string): Pick<RankedOption, 'spelled' | 'problem'> {
  try {
    return protocol ? { spelled: spellPlan(protocol.readLine(line)) } : {};
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { problem: error.message };
  }
}

/** Two plans are one decision if either starts with the whole of the other. */
export function isSameDecision(a: string, b: string): boolean {
  return `${a};`.startsWith(`${b};`) || `${b};`.startsWith(`${a};`);
}

/** What the bot that wrote the log answered, whatever was played in its place. */
function answerOf(answer: Answer, place: number | null): string {
  const changes = answer.rerun?.changes ?? [];
  const { orders } = answer;
  const lines = splitLines(orders.length === 0 && changes[0] ? changes[0].now : outputOf(answer));
  const now = orders.map(
    ({ unit }, own) => changes.find((change) => change.unit === unit)?.now ?? lines[own] ?? '',
  );
  const all = orders.length > 0 ? now : lines;
  return all[place ?? -1] ?? all.join('\n');
}

/** The best first. At most one is chosen: that which says most of the bot's answer. */
export function rankOptions(
  game: ReplayGame,
  answer: Answer,
  place: number | null,
  all = optionsOf(answer),
): RankedOption[] {
  const hasRules = game.protocol && place !== null;
  const ranked: RankedOption[] = all
    .filter((option) => option.place === place)
    .sort((a, b) => b.score - a.score)
    .map((option) => ({ ...option, ...(hasRules && spell(game, option.command)) }));
  if (ranked.length === 0 || answer.rerun?.failure) return ranked;
  const line = answerOf(answer, place);
  const given = hasRules ? spell(game, line).spelled : undefined;
  const fitting = ranked.filter(({ spelled, command }) =>
    hasRules ? spelled && given && isSameDecision(spelled, given) : holdsCommands(line, command),
  );
  const chosen = bestOf(
    fitting,
    ({ spelled, command }) => -Math.abs((spelled ?? command).length - (given ?? line).length),
  );
  if (chosen) chosen.isChosen = true;
  return ranked;
}

const chosen = new WeakMap<Answer, RankedOption[]>();

function chosenOptions(game: ReplayGame, answer: Answer): RankedOption[] {
  if (!answer.stderr) return [];
  if (!chosen.has(answer)) {
    const all = optionsOf(answer);
    const places = [...new Set(all.map(({ place }) => place))];
    chosen.set(
      answer,
      places.flatMap((place) => rankOptions(game, answer, place, all).filter(({ isChosen }) => isChosen)),
    );
  }
  return chosen.get(answer)!;
}

export function listChosenScores(game: ReplayGame, { turns }: Replay): ChosenScores[] {
  const byOwner = new Map<string, ChosenScores>();
  for (const { turn, answers } of turns) {
    for (const [player, answer] of answers.entries()) {
      for (const { place, score } of chosenOptions(game, answer)) {
        const unit = unitAtPlace(answer, place);
        const key = `${player} ${unit}`;
        if (!byOwner.has(key)) byOwner.set(key, { player, unit, points: [] });
        byOwner.get(key)!.points.push({ turn, score });
      }
    }
  }
  return [...byOwner.values()];
}

export interface Surprise extends Pick<ChosenScores, 'player' | 'unit'> {
  turn: number;
  from: number;
  to: number;
}

/** The turns on which a bot found itself much worse off than it had thought. A steady decline has none. */
export function findSurprises(game: ReplayGame, match: Replay): Surprise[] {
  const falls = listChosenScores(game, match).flatMap(({ player, unit, points }) => {
    const steps = points
      .slice(1)
      .map(({ turn, score }, index) => ({ player, unit, turn, from: points[index]!.score, to: score }));
    const sizes = steps.map(({ from, to }) => Math.abs(from - to)).sort((a, b) => a - b);
    const usual = sizes[(sizes.length - 1) >> 1]!;
    return steps.filter(({ from, to }) => from - to > SURPRISES.factor * usual);
  });
  falls.sort((a, b) => b.from - b.to - (a.from - a.to));
  return match.header.players.flatMap((_, seat) =>
    falls.filter(({ player }) => player === seat).slice(0, SURPRISES.most),
  );
}
