import { InputError } from '../errors.ts';
import type { EventTable, FieldKind, GameEvent } from './model.ts';

type Cell = GameEvent[string];

/** Consecutive events of one type and phase, with a column for each field. */
export type EventRun = [type: number, phase: number, ...columns: Cell[][]];

/** Whether a field of this kind can hold the value. */
export function fits(kind: FieldKind, value: unknown): boolean {
  if (typeof kind !== 'string') return typeof value === 'string' && kind.includes(value);
  if (kind === 'text') return typeof value === 'string';
  if (value === null) return kind === 'unit-or-null';
  return Number.isSafeInteger(value) && (kind === 'int' || Number(value) >= 0);
}

// Neighbouring ids are close, so their differences are small and compress well.
export function toDifferences<T extends Cell>(ids: readonly T[]): (T | number)[] {
  let previous = 0;
  return ids.map((id) => {
    if (typeof id !== 'number') return id;
    const difference = id - previous;
    previous = id;
    return difference;
  });
}

export function fromDifferences<T extends Cell>(differences: readonly T[]): (T | number)[] {
  let id = 0;
  return differences.map((difference) => (typeof difference === 'number' ? (id += difference) : difference));
}

function encodeColumn(kind: FieldKind, cells: Cell[]): Cell[] {
  if (typeof kind !== 'string') return cells.map((cell) => kind.indexOf(String(cell)));
  return kind.startsWith('unit') ? toDifferences(cells) : cells;
}

function decodeColumn(kind: FieldKind, cells: Cell[]): (Cell | undefined)[] {
  if (typeof kind !== 'string')
    return cells.map((cell) => (typeof cell === 'number' ? kind[cell] : undefined));
  return kind.startsWith('unit') ? fromDifferences(cells) : cells;
}

function splitIntoRuns(events: readonly GameEvent[]): GameEvent[][] {
  const runs: GameEvent[][] = [];
  for (const event of events) {
    const run = runs.at(-1);
    if (run?.[0]?.type === event.type && run[0].phase === event.phase) run.push(event);
    else runs.push([event]);
  }
  return runs;
}

export function encodeEvents(events: readonly GameEvent[], table: EventTable): EventRun[] {
  return splitIntoRuns(events).map((run) => {
    const { type, phase } = run[0]!;
    const index = Object.keys(table).indexOf(type);
    if (index < 0) throw new InputError(`The event "${type}" is not among the game's event types.`);
    const columns = Object.entries(table[type]!).map(([field, kind]) => {
      const cells = run.map((event) => event[field] as Cell);
      if (cells.every((cell) => fits(kind, cell))) return encodeColumn(kind, cells);
      throw new InputError(`The field "${field}" of a "${type}" event does not hold ${String(kind)}.`);
    });
    // Without any column, nothing would tell how many events the run has.
    return [index, phase, ...(columns.length > 0 ? columns : [run.map(() => null)])];
  });
}

/** Prepares the table once for all the turns of a replay. */
export function eventDecoder(table: EventTable): (runs: readonly EventRun[]) => GameEvent[] {
  const types = Object.entries(table).map(([type, fields]) => ({ type, fields: Object.entries(fields) }));
  return (runs) =>
    runs.flatMap(([index, phase, ...columns]) => {
      const declared = types[index];
      if (!declared || !columns[0]) throw new InputError('an event has no known type.');
      const { type, fields } = declared;
      const events = columns[0].map((): GameEvent => ({ type, phase }));
      fields.forEach(([field, kind], column) => {
        const cells = columns[column] && decodeColumn(kind, columns[column]);
        if (cells?.length !== events.length || !cells.every((cell) => fits(kind, cell))) {
          throw new InputError(`a ${type} event has no valid ${field}.`);
        }
        events.forEach((event, row) => (event[field] = cells[row]!));
      });
      return events;
    });
}
