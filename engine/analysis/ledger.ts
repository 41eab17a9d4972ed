// A bot's orders, their costs and the figures that its game names, added up in three ways.
import type { Order } from '../../formats/replay/model.ts';
import { groupBy } from '../lists.ts';

/** `orders`, the game's columns, and `cost`, in that order. */
export type Figures = Record<string, number>;

export interface LedgerRow {
  name: string;
  figures: Figures;
}

export interface Ledger {
  total: Figures;
  byCause: LedgerRow[];
  /** By the first word of the command. */
  byCommand: LedgerRow[];
  byMessage: LedgerRow[];
}

/** What an order, or something that came of it, adds to a ledger. */
export interface LedgerLine {
  order: Order;
  cause?: string;
  figures: Figures;
}

const MOST_MESSAGES = 30;
const OTHER_MESSAGES = '(others)';

/** Sums of fractions are never exact, and nobody reads the fourth decimal. */
export function rounded(figure: number): number {
  return Math.round(figure * 1000) / 1000 || 0;
}

export function withoutNumbers(message: string): string {
  return message.replace(/-?\d+(\.\d+)?/g, '#');
}

function addUp(columns: readonly string[], parts: readonly { figures: Figures }[]): Figures {
  const sum = (column: string): number => parts.reduce((all, { figures }) => all + (figures[column] ?? 0), 0);
  return Object.fromEntries(columns.map((column) => [column, rounded(sum(column))]));
}

/** Sorted by the last column, which is the cost, and then by each one before it. */
function rowsBy<T extends { figures: Figures }>(
  columns: readonly string[],
  parts: readonly T[],
  nameOf: (part: T) => string | undefined,
): LedgerRow[] {
  return [...groupBy(parts, nameOf)]
    .map(([name, group]) => ({ name, figures: addUp(columns, group) }))
    .sort((a, b) => columns.reduceRight((gap, column) => gap || b.figures[column]! - a.figures[column]!, 0));
}

/** Where there are too many messages to read, those that differ only in their numbers are one. */
function foldMessages(columns: readonly string[], rows: LedgerRow[]): LedgerRow[] {
  if (rows.length <= MOST_MESSAGES) return rows;
  const folded = rowsBy(columns, rows, ({ name }) => withoutNumbers(name));
  const kept = new Set(folded.slice(0, MOST_MESSAGES - 1));
  return rowsBy(columns, folded, (row) => (kept.has(row) ? row.name : OTHER_MESSAGES));
}

export function buildLedger(gameColumns: readonly string[], lines: readonly LedgerLine[]): Ledger {
  const columns = ['orders', ...gameColumns, 'cost'];
  const byMessage = rowsBy(columns, lines, ({ order }) => order.message);
  return {
    total: addUp(columns, lines),
    byCause: rowsBy(columns, lines, ({ cause }) => cause),
    byCommand: rowsBy(columns, lines, ({ order }) => order.command.split(' ')[0]),
    byMessage: foldMessages(columns, byMessage),
  };
}

/** Of one game, and at least one. */
export function mergeLedgers(ledgers: readonly Ledger[]): Ledger {
  const columns = Object.keys(ledgers[0]!.total);
  const totals = ledgers.map(({ total }) => ({ figures: total }));
  const merge = (part: Exclude<keyof Ledger, 'total'>): LedgerRow[] => {
    const rows = ledgers.flatMap((ledger) => ledger[part]);
    return rowsBy(columns, rows, ({ name }) => name);
  };
  return {
    total: addUp(columns, totals),
    byCause: merge('byCause'),
    byCommand: merge('byCommand'),
    byMessage: foldMessages(columns, merge('byMessage')),
  };
}
