import { messageOf } from '../../../formats/errors.ts';
import { type Catalog, type HabitsReport, namesWith } from '../catalog.ts';

export interface HabitSource {
  catalog(): Catalog;
  /** Reports on these replays of the catalog, and again as each is reviewed. */
  habits?(names: readonly string[], signal: AbortSignal): AsyncIterable<HabitsReport>;
}

const NOTHING: HabitsReport = { total: 0, left: 0, reviewed: 0, bots: [] };

/** The reply to a request for habits. When the page goes, the stream ends, and the work with it. */
export async function* habitEvents(
  source: HabitSource,
  query: string | undefined,
  gone: AbortSignal,
): AsyncGenerator<Uint8Array> {
  const event = (report: HabitsReport): Uint8Array => Buffer.from(`data: ${JSON.stringify(report)}\n\n`);
  const fields = new URLSearchParams(query);
  try {
    const names = namesWith(source.catalog().names, fields.get('filter') ?? '').slice(
      0,
      Number(fields.get('count')),
    );
    for await (const report of source.habits?.(names, gone) ?? [NOTHING]) yield event(report);
  } catch (error) {
    yield event({ ...NOTHING, problem: messageOf(error) });
  }
}
