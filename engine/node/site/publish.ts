import { InputError } from '../../../formats/errors.ts';
import type { SiteWriter, Tournament } from '../../arena/tournament.ts';
import { isBuiltInGame } from '../../games/registry.ts';
import { loadGameFile } from '../game-file.ts';
import { findInputs } from './inputs.ts';
import { baseUrl, checkOptions, type Published, type PublishOptions } from './options.ts';
import { readMatches } from './read-matches.ts';
import { SiteFolder } from './site-folder.ts';
import { tournamentsOf } from './tournaments.ts';

function sumOver(tournaments: readonly Tournament[], count: (tournament: Tournament) => number): number {
  return tournaments.reduce((sum, tournament) => sum + count(tournament), 0);
}

export async function publish(
  paths: readonly string[],
  out: string,
  options: PublishOptions,
  openWriter: () => Promise<SiteWriter>,
): Promise<Published> {
  const { gameFile, onWarning } = options;
  checkOptions(options);
  if (out === '') throw new InputError('Give a folder for the site.');
  const url = options.url === undefined ? undefined : baseUrl(options.url);
  if (gameFile) await loadGameFile(gameFile);
  const writeSite = await openWriter();
  const inputs = await findInputs(paths, out);
  const folder = new SiteFolder(out);
  try {
    const matches = await readMatches(inputs, options);
    const tournaments = await tournamentsOf(inputs.arenas, matches);
    const drawn = new Set(matches.map((match) => match.drawn?.id));
    const own = tournaments.find(({ game }) => !isBuiltInGame(game.id) && !drawn.has(game.id));
    if (own && !gameFile)
      throw new InputError(`${own.game.title} needs gameFile, the module that defines it.`);
    const title =
      options.title ?? `${tournaments.length === 1 ? tournaments[0]!.game.title : 'Bot'} tournament`;
    await writeSite(
      folder,
      { title, url, tournaments },
      new Map(matches.map(({ match, file }) => [match, file])),
    );
    folder.commit();

    const played = sumOver(tournaments, (tournament) => tournament.played);
    if (matches.length < played)
      onWarning?.(
        `Only ${matches.length} of ${played} matches have a replay. An arena keeps them all with --keep all.`,
      );
    const bots = sumOver(tournaments, ({ table }) => table.ranking.length);
    return { bots, matches: played, replays: matches.length, files: folder.files.size, bytes: folder.bytes };
  } finally {
    folder.close();
  }
}
