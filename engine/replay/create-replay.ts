import { InputError } from '../../formats/errors.ts';
import { LIMITS } from '../../formats/limits.ts';
import { withResult } from '../../formats/replay/digest.ts';
import type {
  Board,
  Answer,
  GameEvent,
  Header,
  Replay,
  Rules,
  Turn,
  Verdict,
} from '../../formats/replay/model.ts';
import { checkReadable } from '../../formats/replay/write.ts';
import type { Playback } from '../game/game.ts';
import { createRecording } from './recording.ts';

/** A match that some other referee has played. */
export interface PlayedMatch<R extends Rules, B extends Board, E extends GameEvent> {
  /** Their names. */
  players: readonly string[];
  /** The one that it starts on. */
  board: B;
  /** The game's own numbers, and its limits of turns and time if it has any. */
  rules?: Partial<R>;
  seed?: string;
  title?: string;
  /** `bots` has, by player, what each said. One that is null or left out was not asked. */
  turns: readonly {
    events: readonly E[];
    bots?: readonly (Pick<Answer, 'output' | 'stderr' | 'micros'> | null)[];
  }[];
  /** Without it the replay is incomplete. */
  result?: Omit<Verdict, 'stats'>;
}

const NO_LIMITS: Rules = { turns: LIMITS.turns, firstAnswerMs: 3_600_000, answerMs: 3_600_000 };

/** Makes a replay, for `writeReplay`, of a match that botreel did not referee. Throws if its events do not fit the game. */
export function createReplay<R extends Rules, B extends Board, E extends GameEvent>(
  game: Playback<R, B, E>,
  match: PlayedMatch<R, B, E>,
): Replay<R, B, E> {
  const { players, rules, seed = null, title, result } = match;
  const header: Header = {
    game: game.id,
    gameTitle: game.title,
    outcomes: game.outcomes,
    revision: game.revision,
    rules: { ...NO_LIMITS, ...rules },
    seed,
    chance: 'recorded',
    orderKnown: true,
    position: 0,
    board: structuredClone(match.board),
    players: players.map((name) => ({ name })),
    ...(title !== undefined && { title }),
    eventTypes: game.events,
    commands: [],
  };
  const recording = checkReadable('header', () => createRecording(game, { header, turns: [], result: null }));
  const unlimited = rules?.answerMs === undefined && { limitMs: null };
  for (const [index, { events, bots = [] }] of match.turns.entries()) {
    const answers = players.map((_, player): Answer => {
      const said = bots[player];
      return { orders: [], asked: Boolean(said), ...said, ...(said?.micros !== undefined && unlimited) };
    });
    const turn: Turn = { turn: index + 1, answers, events: [...events] };
    checkReadable(turn.turn, () => recording.append(turn));
  }
  if (result && result.scores.length !== players.length)
    throw new InputError(`The result must have a score for each of the ${players.length} players.`);
  const last = recording.boardAt(recording.end) as B;
  const verdict = result && { ...result, stats: players.map((_, player) => game.stats(last, player)) };
  return withResult(header, recording.turns, verdict) as Replay<R, B, E>;
}
