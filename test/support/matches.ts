import { clash } from '../../engine/games/clash/game.ts';
import { recordingOf } from '../../engine/replay/load.ts';
import { type MatchOptions, playMatch } from '../../engine/match/play.ts';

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
