import { clash } from '../../engine/games/clash/game.ts';
import { drawnPlayback } from '../../engine/games/drawn/playback.ts';
import { playbackOf } from '../../engine/games/registry.ts';
import { createRecording } from '../../engine/replay/recording.ts';
import { type MatchOptions, playMatch } from '../../engine/match/play.ts';

/** As `openRecording`, without the wait. */
export function recordingOf(replay) {
  const { header } = replay;
  return createRecording(header.drawing ? drawnPlayback(header) : playbackOf(header.game), replay);
}

/** A whole match between built-in bots, of Clash of Bots unless the options say otherwise. */
export async function played(options: Partial<MatchOptions> = {}) {
  const match = playMatch({ game: clash, bots: ['hunter', 'random'], seed: 1, timings: false, ...options });
  return recordingOf(await match.finish());
}

/** A Clash scenario, played out. */
export function staged(stage: string) {
  return played({ stage, bots: ['guard', 'guard'] });
}

/** A bot that gives whatever lines `answer` returns for a question. */
export function scriptedBot(answer, name = 'scripted') {
  return { name, start: () => ({ ask: (question) => ({ lines: answer(question) }) }) };
}

/** Without what a recording adds, so that it compares with a replay that was read. */
export function plain({ header, turns, result }) {
  return { header, turns, result };
}
