import type { Order } from '../../formats/replay/model.ts';
import { rounded } from './decisions.ts';
import type { Harm } from './reviewer.ts';

export const LEDGER_COLUMNS = ['orders', 'dealt', 'taken', 'kills', 'deaths', 'cost'] as const;

/** `dealt` and `kills` are what was done to others' units. `taken` and `deaths` include what a side did to itself. */
export type Figures = Record<(typeof LEDGER_COLUMNS)[number], number>;

export interface LedgerRow extends Figures {
  name: string;
}

export interface Ledger {
  total: Figures;
  byCause: LedgerRow[];
  /** By the first word of the command that a unit had when it dealt or took the damage. */
  byCommand: LedgerRow[];
  byMessage: LedgerRow[];
}

/** What one order, or one harm, adds to a ledger. */
export interface Posting extends Partial<Figures> {
  order?: Order;
  cause?: string;
}

const MOST_MESSAGES = 30;
const OTHER_MESSAGES = '(others)';

function sumOf(parts: readonly Partial<Figures>[]): Figures {
  const sum = (column: keyof Figures): number =>
    rounded(parts.reduce((all, part) => all + (part[column] ?? 0), 0));
  return Object.fromEntries(LEDGER_COLUMNS.map((column) => [column, sum(column)])) as Figures;
}

export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string | undefined): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined) (groups.get(key) ?? groups.set(key, []).get(key)!).push(item);
  }
  return groups;
}

/** The costliest first, and then the deadliest. */
function rowsBy<T extends Partial<Figures>>(
  parts: readonly T[],
  nameOf: (part: T) => string | undefined,
): LedgerRow[] {
  return [...groupBy(parts, nameOf)]
    .map(([name, group]) => ({ name, ...sumOf(group) }))
    .sort((a, b) => b.cost - a.cost || b.deaths - a.deaths || b.taken - a.taken || b.orders - a.orders);
}

export function withoutNumbers(message: string): string {
  return message.replace(/-?\d+(\.\d+)?/g, '#');
}

/** Where there are too many messages to read, those that differ only in their numbers are one. */
function fewerMessages(rows: LedgerRow[]): LedgerRow[] {
  if (rows.length <= MOST_MESSAGES) return rows;
  const folded = rowsBy(rows, ({ name }) => withoutNumbers(name));
  const kept = new Set(folded.slice(0, MOST_MESSAGES - 1));
  return rowsBy(folded, (row) => (kept.has(row) ? row.name : OTHER_MESSAGES));
}

/** What a turn's harms mean to the player who gave these orders. */
export function postingsOf(orders: readonly Order[], harms: readonly Harm[]): Posting[] {
  const orderOf = new Map(orders.map((order) => [order.unit, order]));
  return harms.flatMap(({ unit, by, cause, damage, isFatal }): Posting | [] => {
    if (orderOf.has(unit)) return { order: orderOf.get(unit), cause, taken: damage, deaths: Number(isFatal) };
    return orderOf.has(by) ? { order: orderOf.get(by), cause, dealt: damage, kills: Number(isFatal) } : [];
  });
}

export function ledgerOf(postings: readonly Posting[]): Ledger {
  return {
    total: sumOf(postings),
    byCause: rowsBy(postings, ({ cause }) => cause),
    byCommand: rowsBy(postings, ({ order }) => order?.command.split(' ')[0]),
    byMessage: fewerMessages(rowsBy(postings, ({ order }) => order?.message)),
  };
}

export function mergeLedgers(ledgers: readonly Ledger[]): Ledger {
  const merge = (part: Exclude<keyof Ledger, 'total'>): LedgerRow[] =>
    rowsBy(
      ledgers.flatMap((ledger) => ledger[part]),
      ({ name }) => name,
    );
  return {
    total: sumOf(ledgers.map(({ total }) => total)),
    byCause: merge('byCause'),
    byCommand: merge('byCommand'),
    byMessage: fewerMessages(merge('byMessage')),
  };
}
