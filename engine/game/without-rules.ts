import { InputError } from '../../formats/errors.ts';
import type { Rules } from '../../formats/replay/model.ts';
import type { Game, Playback } from './game.ts';

export function lackOfRules({ title }: Playback): InputError {
  return new InputError(
    `botreel can show ${title}, but does not have its rules. Playing, checking, forking, reviewing and a bot's input need them.`,
  );
}

/** For what takes a game but can do with less, such as the debugger. */
export function withoutRules(playback: Playback, rules: Rules): Game {
  const refuse = (): never => {
    throw lackOfRules(playback);
  };
  return {
    ...playback,
    lacksRules: true,
    rules,
    bots: {},
    protocol: { writeInput: refuse, readLine: refuse },
    firstBoard: refuse,
    createReferee: refuse,
    judge: refuse,
  };
}
