import { join } from 'node:path';
import {
  type ArenaContext,
  conclusion,
  describeGroup,
  headline,
  namesakes,
  whichMatch,
} from '../../engine/arena/sentences.ts';
import type { ArenaSummary, MatchReference } from '../../engine/arena/summary.ts';
import { comparisonRows, mapRows, pairRows, type Rows, standingRows } from '../../engine/arena/tables.ts';
import { table } from './table.ts';

/** Longer tables are left to the report and the JSON. */
const PRINTED_ROWS = 50;

function firstOfEachBot<T extends MatchReference>(matchs: readonly T[]): T[] {
  return matchs.filter(({ bot }, index) => bot !== matchs[index - 1]?.bot);
}

export function describeArena(context: ArenaContext, summary: ArenaSummary, dir: string | undefined): string {
  const where = (match: MatchReference): string =>
    `${whichMatch(match)}${dir && match.replay ? ` (${join(dir, match.replay)})` : ''}`;
  const losses = firstOfEachBot(summary.worstLosses).map(
    (loss) => `Worst loss of ${loss.bot}: ${where(loss)}.`,
  );
  const failures = summary.failureGroups.map(
    (group) => `${describeGroup(group)}: ${where(group.examples[0]!)}. ${group.examples[0]!.detail}`,
  );
  const skipped = summary.skipped?.map(({ name }) => name).join(', ');
  const fitting = (rows: Rows): Rows => (rows.length - 1 <= PRINTED_ROWS ? rows : []);
  const { game } = context;
  const tables = [
    fitting(mapRows(summary)),
    standingRows(summary),
    fitting(pairRows(game, summary)),
    fitting(comparisonRows(game, summary)),
  ].filter((rows) => rows.length > 1);
  return [
    headline(context, summary),
    namesakes(context, summary),
    ...tables.map(table),
    conclusion(context, summary),
    [...losses, ...failures].join('\n'),
    skipped && `Left out as broken: ${skipped}.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
