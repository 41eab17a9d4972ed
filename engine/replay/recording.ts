import { damageIn, InputError, messageOf, ReplayError, tooLarge } from '../../formats/errors.ts';
import { inBytes, LIMITS } from '../../formats/limits.ts';
import { fits } from '../../formats/replay/columns.ts';
import type { Board, GameEvent, Header, Replay, Result, Turn } from '../../formats/replay/model.ts';
import type { Playback, Recording } from '../game/game.ts';
import { isDisqualification } from '../match/disqualification.ts';
import { checkPlayerCount } from '../game/players.ts';
import { phasesOver } from './position.ts';

/** Any board is at most this many turns from a snapshot, so a seek costs the same everywhere. */
const SNAPSHOT_EVERY = 8;

/** Changes the board by one event. Types that the game does not declare come from a later release, and are skipped. */
export function applyEvent({ game, header }: Recording, board: Board, event: GameEvent): void {
  if (Object.hasOwn(game.events, event.type)) game.apply(board, event, header.rules);
}

function checkEvent({ game, header }: Recording, event: GameEvent): void {
  if (event.phase >= game.phases.length) throw new InputError(`there is no phase ${event.phase}.`);
  if (isDisqualification(event) && !header.players[event.player]) {
    throw new InputError('it disqualifies a player who is not there.');
  }
  const fields = Object.hasOwn(game.events, event.type) ? game.events[event.type]! : {};
  for (const field in fields) {
    if (!fits(fields[field]!, event[field])) throw new InputError(`a ${event.type} has no valid ${field}.`);
  }
}

/** Only between turns: inside one, a unit may step off the board before it is removed. */
function checkUnits({ header, isContinuous }: Recording, { width, height, units }: Board): void {
  const isWithin = (at: number, side: number): boolean => at >= 0 && (isContinuous ? at <= side : at < side);
  for (const { id, x, y, player } of units) {
    if (!isWithin(x, width) || !isWithin(y, height))
      throw new InputError(`unit ${id} is at ${x}, ${y}, which is off the board of ${width} by ${height}.`);
    if (!header.players[player ?? 0]) throw new InputError(`unit ${id} belongs to no player.`);
  }
  if (units.length > LIMITS.units) throw tooLarge(`a board has more than ${LIMITS.units} units.`);
  if (new Set(units.map(({ id }) => id)).size < units.length) throw new InputError('two units share an id.');
}

function isLarge({ width, height }: Board): boolean {
  return Math.max(width, height) > LIMITS.boardSide;
}

/** What does not fit this revision of a game may be right in another. */
function misfit({ game, header }: Recording, part: number | 'header', error: unknown): ReplayError {
  if (error instanceof ReplayError) return error;
  if (header.revision === game.revision) return damageIn(part, messageOf(error));
  const cause = `It was recorded under revision ${header.revision} of ${game.title}, and does not fit revision ${game.revision}: ${messageOf(error)}`;
  return new ReplayError(header.revision > game.revision ? 'newer-format' : 'damaged', cause);
}

class CheckedRecording implements Recording {
  readonly turns: Turn[] = [];
  result: Result | null = null;
  readonly #snapshots: Board[];
  readonly #latest: Board;
  #recent: { turns: number; board: Board } | undefined;
  #boardBytes = 0;
  #unitsByEvents = 0;

  constructor(
    readonly game: Playback,
    readonly header: Header,
  ) {
    this.#snapshots = [header.board];
    try {
      checkPlayerCount(game, header.players.length);
      if (!this.isContinuous && isLarge(header.board))
        throw new InputError(
          `the width and height of a board of cells must be from 1 to ${LIMITS.boardSide}.`,
        );
      game.checkRules?.(header.rules);
      game.checkBoard?.(header.board);
      checkUnits(this, header.board);
      this.#latest = this.#copy(header.board);
    } catch (error) {
      throw misfit(this, 'header', error);
    }
  }

  get isContinuous(): boolean {
    return this.game.continuous ?? isLarge(this.header.board);
  }

  get start(): number {
    return this.header.position;
  }

  get end(): number {
    return this.start + this.turns.length;
  }

  turnAt(turn: number): Turn | undefined {
    return this.turns[turn - this.start - 1];
  }

  append(turn: Turn): void {
    const board = this.#latest;
    try {
      for (const event of turn.events) {
        // Each event searches the units.
        if ((this.#unitsByEvents += board.units.length) > LIMITS.unitsByEvents)
          throw tooLarge(
            `its units times its events come to more than ${LIMITS.unitsByEvents / 1e6} million.`,
          );
        checkEvent(this, event);
        applyEvent(this, board, event);
      }
      checkUnits(this, board);
      this.game.checkTurn?.(turn, board);
    } catch (error) {
      throw misfit(this, turn.turn, error);
    }
    if ((this.turns.length + 1) % SNAPSHOT_EVERY === 0) this.#takeSnapshot();
    this.turns.push(turn);
  }

  readonly boardAt = (position: number): Board => {
    const { start, end } = this;
    if (!(position >= start && position <= end))
      throw new InputError(`There is no position ${position}: this replay goes from ${start} to ${end}.`);
    const phases = this.game.phases.length;
    const over = phasesOver(position, phases) - start * phases;
    const [whole, nearest] = [Math.floor(over / phases), Math.floor(over / phases / SNAPSHOT_EVERY)];
    // One picture asks for several boards of the same turn, and the next picture for those of the next.
    if (!this.#recent || this.#recent.turns > whole || this.#recent.turns < nearest * SNAPSHOT_EVERY - 1)
      this.#recent = { turns: nearest * SNAPSHOT_EVERY, board: this.#copy(this.#snapshots[nearest]!) };
    for (; this.#recent.turns < whole; this.#recent.turns++)
      for (const event of this.turns[this.#recent.turns]!.events) applyEvent(this, this.#recent.board, event);
    const board = this.#copy(this.#recent.board);
    for (const event of this.turns[whole]?.events ?? [])
      if (event.phase < over % phases) applyEvent(this, board, event);
    return board;
  };

  #copy(board: Board): Board {
    return this.game.copies?.of(board) ?? structuredClone(board);
  }

  #takeSnapshot(): void {
    const bytes = this.game.copies?.bytes(this.#latest) ?? JSON.stringify(this.#latest).length;
    this.#boardBytes += bytes * SNAPSHOT_EVERY;
    if (this.#boardBytes > LIMITS.boardBytesByTurns)
      throw tooLarge(
        `its boards are too large to keep, at over ${inBytes(LIMITS.boardBytesByTurns)} for all turns.`,
      );
    this.#snapshots.push(this.#copy(this.#latest));
  }
}

/** Folds the whole replay once, so that an event that cannot have happened is reported now and not halfway through. */
export function createRecording(game: Playback, { header, turns, result }: Replay): Recording {
  const recording = new CheckedRecording(game, header);
  for (const turn of turns) recording.append(turn);
  recording.result = result;
  return recording;
}

/** A turn that a user asked for. */
export function checkedTurn(recording: Recording, turn: number): Turn {
  const { start, end } = recording;
  const found = recording.turnAt(turn);
  if (found) return found;
  const range = end > start ? `turns ${start + 1} to ${end}` : 'no turns';
  throw new InputError(`There is no turn ${turn}: this replay has ${range}.`);
}
