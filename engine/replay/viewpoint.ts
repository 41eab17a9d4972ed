// A match as one player knows it. That is an ordinary recording, with nothing hidden left in it, so whatever shows a
// recording can show a point of view without knowing what to hide.

import { sameValue } from '../../formats/canonical-json.ts';
import { InputError } from '../../formats/errors.ts';
import type { Board, GameEvent, Result, Turn, Unit } from '../../formats/replay/model.ts';
import type { Playback, Recording } from '../game/game.ts';
import { unitName } from './narrate.ts';
import { applyEvent, createRecording } from './recording.ts';

/** What the characters of `Board.knownCells` stand for. */
export const CELL = { seen: '.', remembered: '-', unknown: '?' } as const;

/**
 * They end a phase. The first two are only news. The last puts the board right, which the game's own events cannot
 * do once some are left out: `board` is an index into the boards that the player has known.
 */
const SIGHT_EVENTS = {
  'sight:gained': { unit: 'unit' },
  'sight:lost': { unit: 'unit' },
  'sight:board': { board: 'int' },
} as const;

export function isSightEvent({ type }: GameEvent): boolean {
  return Object.hasOwn(SIGHT_EVENTS, type);
}

/** Fog lies on cells, which a continuous board lacks. */
function hasFog({ game, isContinuous }: Recording): boolean {
  return game.sight !== undefined && !isContinuous;
}

export function hasViewpoint(match: Recording): boolean {
  return hasFog(match) || match.game.hide !== undefined;
}

/** Why a match cannot be shown as this player knows it, if it cannot. */
export function viewpointProblem(match: Recording, player: number): string | undefined {
  const { game, header } = match;
  if (game.drawing)
    return 'A drawn replay has no point of view: it holds one picture, and not what each player saw.';
  if (!hasViewpoint(match)) {
    const why = game.sight
      ? 'its board has no cells for sight, and it has no hide'
      : 'it does not say what each player sees';
    return `${game.title} has no point of view: ${why}.`;
  }
  if (header.players[player]) return undefined;
  const players = header.players.map(({ name }, index) => `${index} (${name})`).join(', ');
  return `The viewpoint is a player's number. Choose from ${players}.`;
}

function cellOf({ knownCells }: Board, { x, y }: Pick<Unit, 'x' | 'y'>): string | undefined {
  return knownCells ? knownCells[Math.round(y)]?.[Math.round(x)] : CELL.seen;
}

function knownCellsOf({ game, header }: Recording, board: Board, player: number, before?: Board): string[] {
  const rows = Array.from({ length: board.height }, (_, y) =>
    Array.from({ length: board.width }, (_, x): string =>
      game.remembers && before && cellOf(before, { x, y }) !== CELL.unknown ? CELL.remembered : CELL.unknown,
    ),
  );
  for (const unit of board.units.filter((each) => each.player === player))
    for (const { x, y } of [unit, ...game.sight!(unit, board, header.rules)])
      if (rows[y]?.[x]) rows[y][x] = CELL.seen;
  return rows.map((row) => row.join(''));
}

/** What a player knows of a board, given what it knew a phase earlier. */
function observeBoard(match: Recording, whole: Board, player: number, before?: Board): Board {
  const { game, header } = match;
  const board = structuredClone(whole);
  if (hasFog(match)) {
    board.knownCells = knownCellsOf(match, whole, player, before);
    const isSeen = (unit: Unit): boolean => unit.player === player || cellOf(board, unit) === CELL.seen;
    const seen = board.units.filter(isSeen);
    const seenIds = new Set(seen.map(({ id }) => id));
    const remembered = before?.units.filter(
      (unit) => game.remembers?.(unit) && !isSeen(unit) && !seenIds.has(unit.id),
    );
    board.units = remembered?.length
      ? [...seen, ...structuredClone(remembered)].sort((a, b) => a.id - b.id)
      : seen;
  }
  game.hide?.(board, player, header.rules, before);
  return board;
}

function unitsNamed({ events }: Playback, event: GameEvent): number[] {
  return Object.entries(events[event.type] ?? {}).flatMap(([field, kind]) =>
    kind === 'unit' || kind === 'unit-or-null' ? ((event[field] as number | null) ?? []) : [],
  );
}

/** One phase as a player knows it. */
interface Phase {
  before: Board;
  events: GameEvent[];
  after: Board;
}

/** Plays a phase's events on the whole board, and keeps those whose units, or else whose cell, the player sees. */
function observePhase(
  match: Recording,
  whole: Board,
  player: number,
  before: Board,
  all: readonly GameEvent[],
): Phase {
  const { game, header } = match;
  const existing = new Set(whole.units.map(({ id }) => id));
  const known = new Set(before.units.map(({ id }) => id));
  const isHidden = (id: number): boolean => {
    if (!existing.has(id)) return false;
    const unit = whole.units.find((each) => each.id === id) ?? before.units.find((each) => each.id === id);
    return !known.has(id) || (unit!.player !== player && cellOf(before, unit!) !== CELL.seen);
  };
  // Each event is judged on the board that it happens on, so the two go in step.
  const inSight = all.filter((event) => {
    const isSeen = !unitsNamed(game, event).some(isHidden);
    applyEvent(match, whole, event);
    return isSeen;
  });
  const after = observeBoard(match, whole, player, before);
  const events = inSight.flatMap((event) => {
    // What is not the game's own, such as a disqualification, is known to all.
    if (!Object.hasOwn(game.events, event.type)) return event;
    const [{ x, y }, ids] = [event, unitsNamed(game, event)];
    const isPlaced = ids.length === 0 && typeof x === 'number' && typeof y === 'number';
    if (isPlaced && cellOf(before, { x, y }) !== CELL.seen) return [];
    const isBornUnseen = (id: number): boolean =>
      !existing.has(id) && !after.units.some((unit) => unit.id === id);
    if (ids.some(isBornUnseen)) return [];
    return (game.hideEvent ? game.hideEvent({ ...event }, player, before, header.rules) : event) ?? [];
  });
  return { before, events, after };
}

/** Applies the events that can happen on a board that lacks what is hidden, and gives those. */
function applyPossible(match: Recording, board: Board, events: readonly GameEvent[]): GameEvent[] {
  return events.filter((event) => {
    try {
      applyEvent(match, board, event);
      return true;
    } catch {
      return false;
    }
  });
}

function missingFrom(board: Board, units: readonly Unit[]): Unit[] {
  const ids = new Set(board.units.map(({ id }) => id));
  return units.filter(({ id }) => !ids.has(id));
}

/** The game's playback, which also knows the sight events. */
function withSightEvents(match: Recording, boards: readonly Board[]): Playback {
  const { game } = match;
  return {
    ...game,
    events: { ...game.events, ...SIGHT_EVENTS },
    // The whole match has been checked, and a board with parts hidden need not be a valid one.
    checkBoard: undefined,
    apply(board, event, rules) {
      if (!isSightEvent(event)) return game.apply(board, event, rules);
      if (event.type !== 'sight:board') return;
      for (const field of Object.keys(board)) Reflect.deleteProperty(board, field);
      Object.assign(board, structuredClone(boards[Number(event.board)]));
    },
    describe(event, board, rules) {
      if (!isSightEvent(event)) return game.describe(event, board, rules);
      const unit = board.units.find(({ id }) => id === event.unit);
      const news = event.type === 'sight:gained' ? 'Now in view' : 'No longer in view';
      return unit ? `${news}: ${unitName(match, unit)}` : '';
    },
  };
}

/** Gives the function that brings the player's recording up to date with the match, which may still be growing. */
function observeMatch(match: Recording, player: number): () => Recording {
  // It is played on, phase by phase, and `boards` gets what the player knows after each.
  const whole = match.boardAt(match.start);
  const boards = [observeBoard(match, whole, player)];
  const withArrivalsAt = new Map<number, Board>();
  // A highlight tells of all that it was found in.
  const captions = match.header.captions?.filter((note) => !note.generated || note.viewpoint === player);
  const header = { ...match.header, board: boards[0]!, captions };
  const known = createRecording(withSightEvents(match, boards), { header, turns: [], result: null });
  known.viewpoint = {
    player,
    whole: match,
    boardWithArrivals: (position) =>
      withArrivalsAt.has(position) ? structuredClone(withArrivalsAt.get(position)!) : known.boardAt(position),
  };

  const observeTurn = ({ turn, answers, events: all }: Turn): Turn => {
    const withArrivals = structuredClone(boards.at(-1)!);
    const events = [...match.game.phases.keys()].flatMap((phase) => {
      const ofPhase = all.filter((event) => event.phase === phase);
      if (ofPhase.length === 0) return [];
      const { before, events: seen, after } = observePhase(match, whole, player, boards.at(-1)!, ofPhase);
      if (seen.length === 0 && sameValue(before, after)) return [];
      const expected = structuredClone(before);
      const possible = applyPossible(match, expected, seen);
      const gained = missingFrom(expected, after.units);
      withArrivals.units.push(...structuredClone(missingFrom(withArrivals, gained)));
      return [
        ...possible,
        ...missingFrom(after, expected.units).map(({ id }) => ({ type: 'sight:lost', phase, unit: id })),
        { type: 'sight:board', phase, board: boards.push(after) - 1 },
        ...gained.map(({ id }) => ({ type: 'sight:gained', phase, unit: id })),
      ];
    });
    withArrivalsAt.set(turn - 1, withArrivals);
    return {
      turn,
      answers: answers.map((answer, index) => (index === player ? answer : { orders: [], asked: false })),
      // A scene plays them on this board, where a unit that was lost from view may be in the way.
      events: applyPossible(match, structuredClone(withArrivals), events),
    };
  };
  const observeResult = (result: Result): Result => ({
    ...result,
    stats: result.stats.map((own, index) =>
      index === player ? own : match.game.stats(boards.at(-1)!, index),
    ),
  });

  return () => {
    while (known.end < match.end) known.append(observeTurn(match.turnAt(known.end + 1)!));
    known.result ??= match.result && observeResult(match.result);
    return known;
  };
}

const observers = new WeakMap<Recording, (() => Recording)[]>();

/**
 * The match as a player knows it: the boards and events that it sees, its own commands and logs, and who wins.
 * Without a player, the whole match. The same question gets the same object.
 */
export function knownMatch(match: Recording, player: number | undefined): Recording {
  if (player === undefined) return match;
  const problem = viewpointProblem(match, player);
  if (problem) throw new InputError(problem);
  if (!observers.has(match)) observers.set(match, []);
  return (observers.get(match)![player] ??= observeMatch(match, player))();
}
