import type { Estimate } from './statistics.ts';
import type { ArenaSummary } from './summary.ts';

/** With a heading in the first row. */
export type Rows = (string | number)[][];

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

function signed(elo: number): string {
  const size = Math.round(Math.abs(elo));
  return size === 0 ? '0' : `${elo > 0 ? '+' : '-'}${size === Infinity ? 'inf' : size}`;
}

function withInterval({ value, low, high }: Estimate, spell: (figure: number) => string): string {
  return `${spell(value)} (${spell(low)} to ${spell(high)})`;
}

export function standingRows({ standings }: ArenaSummary): Rows {
  const hasScores = standings[0]!.score !== undefined;
  const hasRatings = standings[0]!.rating !== undefined;
  const extras = [...(hasScores ? ['Score'] : []), ...(hasRatings ? ['Rating'] : [])];
  return [
    ['Bot', 'Wins', 'Draws', 'Losses', 'Failures', ...extras],
    ...standings.map(({ name, wins, draws, losses, failures, score, rating }) => [
      name,
      wins,
      draws,
      losses,
      failures,
      ...[score, rating].filter((figure) => figure !== undefined).map(Math.round),
    ]),
  ];
}

export function pairRows({ pairs, maps }: ArenaSummary): Rows {
  const counts = maps ? ['Higher', 'Equal', 'Lower'] : ['Wins', 'Draws', 'Losses'];
  return [
    ['Bot', 'Against', ...counts, 'Win rate (95% interval)', 'Elo (95% interval)'],
    ...pairs.map(({ bots, wins, draws, losses, winRate, elo }) => [
      ...bots,
      wins,
      draws,
      losses,
      withInterval(winRate, percent),
      withInterval(elo, signed),
    ]),
  ];
}

export function mapRows({ maps = [], standings }: ArenaSummary): Rows {
  return [
    ['Map', ...standings.map(({ name }) => name)],
    ...maps.map(({ name, scores }) => [name, ...scores.map((score) => Number(score.toFixed(1)))]),
  ];
}
