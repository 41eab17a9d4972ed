import type { CodinGameReplay } from '../../../formats/codingame/replay-file.ts';
import { InputError, isTooLarge } from '../../../formats/errors.ts';
import { withResult } from '../../../formats/replay/digest.ts';
import type { Replay } from '../../../formats/replay/model.ts';
import { plural, splitLines } from '../../../formats/text.ts';
import { recordedQuestions } from '../../contest/recorded-input.ts';
import type { Recording } from '../../game/game.ts';
import { checkPlayerCount } from '../../game/players.ts';
import { importDrawing } from '../../games/drawn/sdk/import.ts';
import { failuresIn } from '../../match/disqualification.ts';
import { listPlayers } from '../../match/play.ts';
import type { Failure } from '../../match/bot.ts';
import type { RunOptions } from '../../match/seat.ts';
import { forkHeader } from '../../replay/fork.ts';
import { holdsInput } from '../../replay/inputs.ts';
import { importOptions, type PictureSource } from '../assets-folder.ts';
import type { Contest } from './contest.ts';
import { type ContestBot, type RefereeRun, runReferee } from './run-referee.ts';

interface ContestOptions extends Pick<RunOptions, 'timeScale' | 'timings'> {
  bots: readonly ContestBot[];
  onWarning?: (text: string) => void;
}

/** A match that has been played. Its picture takes long to make, so the replay is made only when it is asked for. */
export interface ContestMatch {
  /** All of the replay but for the picture. */
  outline(): Promise<Replay>;
  replay(): Promise<Replay>;
}

export async function playContest(
  contest: Contest,
  options: ContestOptions & RefereeRun,
): Promise<ContestMatch> {
  const { bots, timings, onWarning } = options;
  checkPlayerCount(contest, bots.length);
  const played = await runReferee(contest, options);
  const speech = played.speech.map((frames) =>
    frames.map((said) => (timings === false ? { ...said, micros: undefined } : said)),
  );
  const make = async (log: CodinGameReplay, picture: PictureSource): Promise<Replay> => {
    const { header, turns, result } = await importDrawing(
      { ...log, speech },
      importOptions({ ...picture, gameTitle: contest.title }),
    );
    return withResult({ ...header, players: listPlayers(bots), rules: contest.rules }, turns, result!);
  };
  const { assets, runView } = contest.referee;
  const views = played.views.map((view) => (view.startsWith('KEY_FRAME') ? 'KEY_FRAME\n{}' : ''));
  const outline = (): Promise<Replay> => make({ ...played, views }, {});
  const replay = async (): Promise<Replay> => {
    try {
      return await make(played, { assets, runView, onWarning });
    } catch (error) {
      if (!isTooLarge(error)) throw error;
      onWarning?.(`A match is kept without its picture, which is too large. ${error.message}`);
      return outline();
    }
  };
  return { outline, replay };
}

export interface ContestFork extends ContestOptions {
  replay: Recording;
  /** How many turns stand as they were played. */
  turn: number;
  /** By player, what takes the place of the first lines of its next answer. */
  commands: ReadonlyMap<number, string>;
  /** On that turn the other players give their recorded answers. */
  recorded?: boolean;
}

function failureUpTo(replay: Recording, player: number, last: number): Failure | undefined {
  const turn = replay.turns.slice(0, last).find((each) => failuresIn(each)[player]);
  return turn && { reason: failuresIn(turn)[player]!, detail: turn.answers[player]!.failure ?? '' };
}

/** Plays the recorded answers back to the referee, and then lets the bots take over. */
export async function forkContest(contest: Contest, options: ContestFork): Promise<Replay> {
  const { replay, turn: keep, bots, commands, recorded } = options;
  const { seed, players } = replay.header;
  if (!holdsInput(replay) || seed === null || replay.start > 0)
    throw new InputError(
      "A fork needs the bots' input from the first turn on. Only play, fork and arena record it, and an export keeps it only with --annex.",
    );
  if (bots.length !== players.length)
    throw new InputError(`This match takes ${plural(players.length, 'bot')}, but got ${bots.length}.`);
  if (keep >= replay.end)
    throw new InputError(`Cannot fork after turn ${keep}. Choose from 0 to ${replay.end - 1}.`);
  const next = replay.turnAt(keep + 1)!.answers;
  const stray = [...commands.keys()].find((player) => !next[player]?.asked);
  if (stray !== undefined) throw new InputError(`It is not the move of player ${stray} after turn ${keep}.`);
  const openings = players.map((_, player) => {
    const text = commands.get(player) ?? (recorded ? next[player]!.output : undefined);
    return {
      turns: recordedQuestions(replay, player, keep),
      lines: text === undefined ? [] : splitLines(text),
      failure: failureUpTo(replay, player, keep),
    };
  });
  const fork = await (await playContest(contest, { ...options, seed: BigInt(seed), openings })).replay();
  // The turns that stand keep the logs and times of the bots that played them.
  const turns = fork.turns.map((turn, index) =>
    index < keep ? { ...turn, answers: replay.turns[index]!.answers } : turn,
  );
  return { ...fork, turns, header: { ...fork.header, ...forkHeader(replay, keep, bots) } };
}
