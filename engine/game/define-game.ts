import { InputError } from '../../formats/errors.ts';
import { LIMITS } from '../../formats/limits.ts';
import type { Board, GameEvent, Rules } from '../../formats/replay/model.ts';
import { rulesSchema } from '../../formats/replay/schema.ts';
import { quote } from '../../formats/text.ts';
import { integer, validate } from '../../formats/validate.ts';
import type { Game, Playback } from './game.ts';
import { addGame } from '../games/registry.ts';
import { createTurnReferee, type WithTurnRules } from './turn-rules.ts';

const OF_A_PLAYBACK = 'id title revision players phases events outcomes apply stats describe';
const OF_A_GAME = 'rules protocol bots firstBoard judge';

const KINDS: readonly unknown[] = ['int', 'float', 'text', 'unit', 'unit-or-null'];

function checkKinds({ events }: Pick<Playback, 'events'>): void {
  for (const [type, fields] of Object.entries(events)) {
    const odd = Object.keys(fields).find(
      (field) => !Array.isArray(fields[field]) && !KINDS.includes(fields[field]),
    );
    if (odd)
      throw new InputError(
        `The ${odd} of a ${type} event must be one of ${KINDS.join(', ')}, or a list of choices.`,
      );
  }
}

function checkDefinition(
  definition: Pick<Playback, 'events' | 'players' | 'minPlayers' | 'hide' | 'hideEvent'>,
  members: string,
): void {
  const missing = members.split(' ').filter((member) => Reflect.get(definition, member) === undefined);
  if (missing.length > 0) throw new InputError(`The game lacks ${missing.join(', ')}.`);
  const most = validate(
    integer(1, LIMITS.players),
    definition.players,
    "The game's players (for a range, add minPlayers)",
  );
  validate(integer(1, most), definition.minPlayers ?? most, "The game's minPlayers");
  checkKinds(definition);
  if (definition.hide && !definition.hideEvent)
    throw new InputError(
      'A game with hide needs hideEvent too, or its events would tell what the board hides.',
    );
}

/** Like `defineGame`, for a game that botreel only shows, because some other referee plays it. */
export function definePlayback<R extends Rules, B extends Board, E extends GameEvent>(
  playback: Playback<R, B, E>,
): Playback<R, B, E> {
  checkDefinition(playback, OF_A_PLAYBACK);
  addGame(playback);
  return playback;
}

/** Makes a game of your own known to `boardAt`, the viewer and the commands, and returns it. */
export function defineGame<R extends Rules, B extends Board, E extends GameEvent, View>(
  definition: WithTurnRules<R, B, E, View> | Game<R, B, E, View>,
): Game<R, B, E, View> {
  checkDefinition(
    definition,
    `${OF_A_PLAYBACK} ${OF_A_GAME} ${'createReferee' in definition ? 'createReferee' : 'view playTurn isOver'}`,
  );
  validate(rulesSchema, definition.rules, `the rules of ${quote(definition.id)}`);
  const game: Game<R, B, E, View> =
    'createReferee' in definition
      ? definition
      : {
          ...definition,
          createReferee: (setup) => createTurnReferee(definition, setup),
        };
  addGame(game);
  return game;
}
