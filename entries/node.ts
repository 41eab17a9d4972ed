import type { ArenaSummary } from '../engine/arena/summary.ts';
import type { ArenaOptions } from '../engine/node/arena/options.ts';
import { playArena } from '../engine/node/arena/run-arena.ts';
import { fileError, PendingFile, readBytes } from '../engine/node/files.ts';
import { gameScriptOf, loadGameFile } from '../engine/node/game-file.ts';
import type { Replay } from '../formats/replay/model.ts';
import { checkOptions, type ExportOptions, formatOf } from '../viewer/publish/node/export/options.ts';
import type { Published, PublishOptions } from '../engine/node/site/options.ts';

export { loadBot, type LoadedBot } from '../engine/node/bots/load-bot.ts';
export type { ModuleBot } from '../engine/node/bots/module-player.ts';
export { recordMatch } from '../engine/node/replay-files.ts';
export { openReplay } from '../engine/node/open-replay.ts';
export type { ArenaOptions, ArenaSummary, ExportOptions, Published, PublishOptions };

/** Plays a round robin, each seed from every seat; in a single-player game, every bot plays the same maps. */
export function runArena(options: ArenaOptions): Promise<ArenaSummary> {
  return playArena(options, async () =>
    (await import('../viewer/publish/node/report.ts')).openReport(options, readBytes),
  );
}

/** Writes a static site of arenas' folders, folders of replays and replays. It replaces only what it wrote before. */
export async function publishSite(
  paths: readonly string[],
  out: string,
  options: PublishOptions = {},
): Promise<Published> {
  const { publish } = await import('../engine/node/site/publish.ts');
  return publish(paths, out, options, async () =>
    (await import('../viewer/publish/node/write-site.ts')).siteWriter(options.gameFile),
  );
}

/**
 * Writes a replay as `png`, `gif`, `mp4`, `webm`, `html`, `reel` or `jsonl`, by the extension of `path`.
 * A file that is there stays as it is until the new one is whole.
 */
export async function exportReplay(replay: Replay, path: string, options: ExportOptions = {}): Promise<void> {
  const format = formatOf(path);
  checkOptions(format, options);
  if (options.gameFile) await loadGameFile(options.gameFile);
  const gameScript = options.gameFile && (await gameScriptOf(options.gameFile));
  const { writeExport } = await import('../viewer/publish/node/export/export.ts');
  const file = new PendingFile(path);
  try {
    await writeExport(replay, format, file.temporaryPath, { ...options, gameScript });
    file.commit();
  } catch (error) {
    throw fileError('write', path, error);
  } finally {
    file.discard();
  }
}
