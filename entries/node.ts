import type { ArenaSummary } from '../engine/arena/summary.ts';
import type { ArenaOptions } from '../engine/node/arena/options.ts';
import { playArena } from '../engine/node/arena/run-arena.ts';
import type { Replay } from '../formats/replay/model.ts';
import type { ExportOptions } from '../viewer/publish/node/export/options.ts';
import type { Published, PublishOptions } from '../viewer/publish/node/site/publish.ts';

export { loadBot, type LoadedBot } from '../engine/node/bots/load-bot.ts';
export type { ModuleBot } from '../engine/node/bots/module-player.ts';
export { recordMatch } from '../engine/node/replay-files.ts';
export { openReplay } from '../engine/node/open-replay.ts';
export type { ArenaOptions, ArenaSummary, ExportOptions, Published, PublishOptions };

/** Plays a round robin, each seed from every seat; in a single-player game, every bot plays the same maps. */
export function runArena(options: ArenaOptions): Promise<ArenaSummary> {
  return playArena(options, async (resolved) =>
    (await import('../viewer/publish/node/report.ts')).openReport(resolved),
  );
}

/** Writes a static site of arenas' folders, folders of replays and replays. It replaces only what it wrote before. */
export async function publishSite(
  paths: readonly string[],
  out: string,
  options: PublishOptions = {},
): Promise<Published> {
  return (await import('../viewer/publish/node/site/publish.ts')).publish(paths, out, options);
}

/**
 * Writes a replay as `png`, `gif`, `mp4`, `webm`, `html`, `reel` or `jsonl`, by the extension of `path`.
 * A file that is there stays as it is until the new one is whole.
 */
export async function exportReplay(replay: Replay, path: string, options: ExportOptions = {}): Promise<void> {
  return (await import('../viewer/publish/node/export/export.ts')).exportReplay(replay, path, options);
}
