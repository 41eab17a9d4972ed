import type { CodinGameReplay } from '../../../../formats/codingame/replay-file.ts';
import type { Replay } from '../../../../formats/replay/model.ts';
import type { ClashBoard } from '../events.ts';
import { clash } from '../game.ts';
import type { Bot } from '../../../match/bot.ts';
import { disqualifications } from '../../../match/disqualification.ts';
import { playMatch } from '../../../match/play.ts';
import { createRecording } from '../../../replay/recording.ts';
import { compareWithPicture, mismatch, type Picture } from './pictures.ts';
import { failureOf, hasFailed, RecordedBot } from './speech.ts';

function checkPictures(replay: Replay, pictures: readonly Picture[]): void {
  const recording = createRecording(clash, replay);
  for (const [turn, picture] of pictures.slice(0, replay.turns.length + 1).entries()) {
    const { misfits, extra } = compareWithPicture((recording.boardAt(turn) as ClashBoard).units, picture);
    const cause =
      misfits[0] ??
      (extra[0] && `it shows a robot at ${extra[0].x}, ${extra[0].y}, where the rules give none`);
    if (cause) throw mismatch(turn, cause);
  }
}

/** Plays a match again from its seed and what its bots printed, which also recovers the action order. */
export async function importFromOutputs(
  file: CodinGameReplay,
  seed: string,
  pictures: readonly Picture[],
): Promise<Replay | null> {
  const recordedBots = file.names.map((_, player) => new RecordedBot(file, player));
  // After the first frame, each turn takes one frame for each bot.
  const lastTurn = Math.max(
    Math.floor((file.views.length - 1) / 2),
    ...recordedBots.map(({ length }) => length),
    1,
  );
  const bots = recordedBots.map((recordedBot, player): Bot => ({
    name: file.names[player]!,
    start: () => ({
      ask(question) {
        const reply = recordedBot.reply(question);
        // A late answer may be in the file, although it was never applied.
        const fails =
          reply.lines.length < question.lineCount || (question.turn === lastTurn && hasFailed(file, player));
        return fails ? { ...reply, failure: failureOf(file, player) } : reply;
      },
    }),
  }));
  const replay = await playMatch({ game: clash, bots, seed, timings: false }).finish();

  const failures = disqualifications(replay);
  const failedOn = failures.find(Boolean)?.turn;
  const isUnexplained = failures.some(
    (failure, player) => failure && file.scores && !hasFailed(file, player),
  );
  if (
    pictures.length === 0 &&
    failedOn === 1 &&
    failures.every((failure) => failure?.reason === 'invalid-command')
  ) {
    // These are the commands of another game.
    return null;
  }
  if (failedOn !== undefined && (failedOn < lastTurn || isUnexplained)) {
    throw mismatch(failedOn, "a bot's output does not fit the robots that the rules give it");
  }
  if (replay.turns.length < lastTurn)
    throw mismatch(replay.turns.length + 1, 'the match goes on after its last turn');
  checkPictures(replay, pictures);
  if (failedOn !== undefined && failedOn > lastTurn)
    return { ...replay, turns: replay.turns.slice(0, -1), result: null };
  const expected = replay.result?.scores.join(' and ');
  if (file.scores && failedOn === undefined && file.scores.join(' and ') !== expected) {
    throw mismatch(
      lastTurn,
      `its final scores are ${file.scores.join(' and ')}, but the rules give ${expected}`,
    );
  }
  return replay;
}
