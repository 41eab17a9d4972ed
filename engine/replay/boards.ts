import { damageIn, InputError, messageOf, ReplayError } from '../../formats/errors.ts';
import { LIMITS } from '../../formats/limits.ts';
import { fits } from '../../formats/replay/columns.ts';
import type { Board, GameEvent, Header, Replay, Turn } from '../../formats/replay/model.ts';
import type { Playback, Recording } from '../game.ts';
import { playbackOf } from '../games.ts';
import { isDisqualification } from '../match/disqualification.ts';

/** Any board is at most this many turns from a snapshot, so a seek costs the same everywhere. */
const SNAPSHOT_EVERY = 8;

const snapshots = new WeakMap<Replay, Board[]>();

export function firstPosition(replay: Replay): number {
  return replay.header.position;
}

export function lastPosition(replay: Replay): number {
  return replay.header.position + replay.turns.length;
}

export function turnAt(replay: Replay, turn: number): Turn | undefined {
  return replay.turns[turn - firstPosition(replay) - 1];
}

/** Changes the board by one event. Types that the game does not declare come from a later release, and are skipped. */
export function applyEvent(game: Playback, header: Header, board: Board, event: GameEvent): void {
  if (Object.hasOwn(game.events, event.type)) game.apply(board, event, header.rules);
}

function checkFields(game: Playback, header: Header, event: GameEvent): void {
  if (event.phase >= game.phases.length) throw new InputError(`there is no phase ${event.phase}.`);
  if (isDisqualification(event) && !header.players[event.player]) {
    throw new InputError('it disqualifies a player who is not there.');
  }
  const fields = Object.hasOwn(game.events, event.type) ? game.events[event.type]! : {};
  for (const field in fields) {
    if (!fits(fields[field]!, event[field])) throw new InputError(`a ${event.type} has no valid ${field}.`);
  }
}

function checkUnits({ width, height, units }: Board, header: Header): void {
  const stray = units.find(
    ({ x, y, player }) => x < 0 || y < 0 || x >= width || y >= height || !header.players[player ?? 0],
  );
  if (stray) throw new InputError(`unit ${stray.id} is off the board, or belongs to no player.`);
  if (units.length > LIMITS.units) throw new InputError(`there are more than ${LIMITS.units} units.`);
  if (new Set(units.map(({ id }) => id)).size < units.length) throw new InputError('two units share an id.');
}

/** Each snapshot holds the board, and each event searches its units. */
function checkSize(board: Board, turns: readonly Turn[]): void {
  const events = turns.reduce((sum, turn) => sum + turn.events.length, 0);
  const fitsMemory = JSON.stringify(board).length * turns.length <= LIMITS.boardBytesByTurns;
  if (fitsMemory && board.units.length * events <= LIMITS.unitsByEvents) return;
  throw new ReplayError(
    'too-large',
    `The replay's board is too large to keep for ${turns.length} turns and ${events} events.`,
  );
}

/** What does not fit this revision of a game may be right in another. */
function misfit(game: Playback, header: Header, place: number | 'header', error: unknown): ReplayError {
  if (header.revision === game.revision) return damageIn(place, messageOf(error));
  const cause = `It was recorded under revision ${header.revision} of ${game.title}, and does not fit revision ${game.revision}: ${messageOf(error)}`;
  return new ReplayError(header.revision > game.revision ? 'newer-format' : 'damaged', cause);
}

function checkedStart(game: Playback, header: Header): Board {
  try {
    if (header.players.length !== game.players) throw new InputError('it has the wrong number of players.');
    game.checkRules?.(header.rules);
    game.checkBoard?.(header.board);
    checkUnits(header.board, header);
    return header.board;
  } catch (error) {
    throw misfit(game, header, 'header', error);
  }
}

function fold(game: Playback, header: Header, start: Board, turns: Turn[], phases = Infinity): Board {
  const board = structuredClone(start);
  for (const { turn, events } of turns) {
    try {
      for (const event of events) {
        checkFields(game, header, event);
        if (event.phase < phases) applyEvent(game, header, board, event);
      }
      checkUnits(board, header);
    } catch (error) {
      throw misfit(game, header, turn, error);
    }
  }
  return board;
}

/**
 * The board at a position: 0 is the start, and N is after turn N. A fraction includes the phases of the next turn
 * that are over by then. It folds events and never runs the rules. The board is yours to change.
 */
export function boardAt<B extends Board>(replay: Replay<Header['rules'], B>, position: number): B {
  const { header, turns } = replay;
  if (!(position >= firstPosition(replay) && position <= lastPosition(replay))) {
    throw new InputError(
      `There is no position ${position}: this replay goes from ${firstPosition(replay)} to ${lastPosition(replay)}.`,
    );
  }
  const game = playbackOf(header.game);
  const known = snapshots.get(replay) ?? [checkedStart(game, header)];
  if (!snapshots.has(replay)) checkSize(header.board, turns);
  snapshots.set(replay, known);
  const wholeTurns = Math.floor(position) - header.position;
  const nearest = Math.floor(wholeTurns / SNAPSHOT_EVERY);
  while (known.length <= nearest) {
    const end = known.length * SNAPSHOT_EVERY;
    known.push(fold(game, header, known.at(-1)!, turns.slice(end - SNAPSHOT_EVERY, end)));
    checkSize(known.at(-1)!, turns);
  }
  const board = fold(game, header, known[nearest]!, turns.slice(nearest * SNAPSHOT_EVERY, wholeTurns));
  // The nudge keeps a third from landing just short of its phase.
  const phases = Math.floor((position % 1) * game.phases.length + 1e-9);
  return (
    phases > 0 ? fold(game, header, board, turns.slice(wholeTurns, wholeTurns + 1), phases) : board
  ) as B;
}

/** Folds the whole replay once, so that an event that cannot have happened is reported now and not halfway through. */
export function recordingOf(replay: Replay): Recording {
  boardAt(replay, lastPosition(replay));
  const recording: Recording = { ...replay, boardAt: (position) => boardAt(replay, position) };
  snapshots.set(recording, snapshots.get(replay)!);
  return recording;
}
