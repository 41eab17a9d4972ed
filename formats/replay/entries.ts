import type { Turn } from './model.ts';

/** The commands and events of a turn, which is what a replay's memory grows with. */
export function entriesIn({ answers, events }: Turn): number {
  return answers.reduce((sum, { orders }) => sum + orders.length, events.length);
}
