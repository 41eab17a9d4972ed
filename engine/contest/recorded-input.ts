/** A replay of another referee's match holds each bot's input, so a bot can be tried on it without that referee. */

import { sameValue } from '../../formats/canonical-json.ts';
import { type CaseText, readCount, writeCaseText } from '../../formats/case.ts';
import { InputError } from '../../formats/errors.ts';
import { LIMITS } from '../../formats/limits.ts';
import { holdsCommands } from '../../formats/replay/annex.ts';
import { splitLines } from '../../formats/text.ts';
import type { CaseResult, Expectation } from '../analysis/cases.ts';
import type { GameSetup, Recording } from '../game/game.ts';
import { ownOrderId } from '../game/units.ts';
import { drawnGameId } from '../games/drawn/builder.ts';
import type { Bot, Player, Reply } from '../match/bot.ts';
import { AnnexBudget, type RunOptions } from '../match/seat.ts';
import { checkPlayer } from '../replay/inputs.ts';
import { playerName } from '../replay/narrate.ts';
import { checkedTurn } from '../replay/recording.ts';
import type { Rerun } from '../replay/rerun.ts';
import { countLines } from './transcript.ts';

/** The referee's own limits are not known. This only ends the wait for a line that will never come. */
const ANSWER_MS = 10_000;

export interface RecordedQuestion {
  turn: number;
  input: string;
  /** Nothing where the referee took no line, or the bot failed to give one. */
  output?: string;
  lineCount: number;
}

/** What CodinGame usually allows. The referee keeps its own limits, and does not tell them. */
const USUAL_RULES = { turns: LIMITS.turns, firstAnswerMs: 1000, answerMs: 50 };

/** All that is known of a contest without its referee, which is enough to load a bot. */
export function describeContest(title: string): GameSetup {
  return {
    id: drawnGameId(title),
    title,
    revision: 1,
    players: LIMITS.players,
    rules: USUAL_RULES,
    bots: {},
    checkRules(rules) {
      if (!sameValue(rules, USUAL_RULES))
        throw new InputError(`${title} has rules of its own, which only its referee's flags can change.`);
    },
  };
}

/** What a player was asked, up to a turn. Where it failed to answer, it is taken to owe as many lines as before. */
export function recordedQuestions(match: Recording, player: number, last = match.end): RecordedQuestion[] {
  checkPlayer(match, player);
  let usual = 1;
  return match.turns.slice(0, last - match.start).flatMap(({ turn, answers, events }) => {
    const { asked, input, output } = answers[player]!;
    if (asked && input === undefined)
      throw new InputError(`The replay lacks the input of turn ${turn}, for which it had no room.`);
    if (!input) return [];
    const isUnanswered = events.some(
      (event) =>
        event.type === 'disqualification' && event.player === player && event.reason !== 'invalid-command',
    );
    if (isUnanswered) return { turn, input, lineCount: usual };
    usual = countLines(output) || usual;
    return { turn, input, output, lineCount: countLines(output) };
  });
}

async function ask(
  bot: Player,
  { turn, input, lineCount }: RecordedQuestion,
  timeScale: number,
): Promise<Reply> {
  return bot.ask({ turn, view: input, lineCount, timeLimitMs: ANSWER_MS * timeScale, input: () => input });
}

export async function rerunOnInput(
  match: Recording,
  bot: Bot,
  player: number,
  { timeScale = 1 }: RunOptions,
): Promise<Rerun> {
  const questions = recordedQuestions(match, player);
  const report: Rerun = { answers: 0, differences: [], logs: new Map(), failure: null };
  const running = await bot.start(describeContest(match.game.title), player);
  const budget = new AnnexBudget(match.header);
  try {
    for (const question of questions) {
      const { turn, output = '' } = question;
      const { lines, stderr, failure } = await ask(running, question, timeScale);
      if (stderr) report.logs.set(turn, budget.trimStderr(stderr, failure !== undefined));
      report.answers++;
      if (failure) return { ...report, failure: { ...failure, turn } };
      const [recorded, now] = [splitLines(output).join('\n'), lines.join('\n')];
      if (recorded !== now) report.differences.push({ turn, unit: ownOrderId(player), recorded, now });
    }
    return report;
  } finally {
    await running.close?.();
  }
}

/** A bot needs the first input and may have a memory, so the case holds all that it had read. */
export function writeInputCase(
  match: Recording,
  { turn, number, source, expect, avoid }: Expectation & { turn: number; number?: number; source: string },
): string {
  const asked = checkedTurn(match, turn).answers.flatMap(({ input }, player) => (input ? player : []));
  const player = number ?? (asked.length === 1 ? asked[0]! : undefined);
  if (player === undefined)
    throw new InputError('Say whose answer it tests, with --player N, counted from 0.');
  const questions = recordedQuestions(match, player, turn);
  const last = questions.pop();
  if (last?.turn !== turn || last.lineCount === 0)
    throw new InputError(`Player ${player} gives no answer on turn ${turn}.`);
  const both = expect.find((command) => avoid.includes(command));
  if (both) throw new InputError(`The case both expects and avoids ${both}.`);
  return writeCaseText({
    notes: [
      `From ${source}, where ${playerName(match, player, turn)} had ${last.output?.replaceAll('\n', '; ') || 'no answer'}.`,
    ],
    game: match.game.title,
    turn: String(turn),
    skip: String(questions.reduce((sum, { lineCount }) => sum + lineCount, 0)),
    take: String(last.lineCount),
    set: [],
    board: '',
    expect,
    avoid,
    input: [...questions, last].map(({ input }) => input).join(''),
  });
}

/** All that a bot is to read, and what it should answer last. */
export interface InputCase extends Expectation {
  notes: string[];
  game: string;
  turn: number;
  input: string;
  /** How many of the bot's lines answer earlier turns, and how many follow that are tested. */
  skip: number;
  take: number;
}

export function checkInputCase(written: CaseText): InputCase {
  const { notes, game = 'a contest', input = '', expect, avoid } = written;
  if (expect.length + avoid.length === 0)
    throw new InputError('A case needs a command to expect or to avoid.');
  const [turn = 1, skip = 0, take = 1] = [
    readCount(written, 'turn', 1),
    readCount(written, 'skip'),
    readCount(written, 'take', 1),
  ];
  return { notes, game, input, expect, avoid, turn, skip, take };
}

export async function runInputCase(
  tested: InputCase,
  bot: Bot,
  { timeScale = 1 }: RunOptions,
): Promise<CaseResult> {
  const { input, turn, skip, take: lineCount, expect, avoid } = tested;
  const patience = timeScale * (1 + skip / 100);
  const running = await bot.start(describeContest(tested.game), 0);
  const { lines, stderr, failure } = await ask(
    running,
    { turn, input, lineCount: skip + lineCount },
    patience,
  ).finally(() => running.close?.());
  if (failure) return { passed: false, command: null, stderr, failure };
  const command = lines.slice(skip).join('\n');
  const isGiven = (wanted: string): boolean => holdsCommands(command, wanted);
  const passed = (expect.length === 0 || expect.some(isGiven)) && !avoid.some(isGiven);
  return { passed, command, stderr, failure: null };
}
