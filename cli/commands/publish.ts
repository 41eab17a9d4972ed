import { join } from 'node:path';
import type { Command } from 'commander';
import { publishSite } from '../../entries/node.ts';
import { joinWords } from '../../formats/command-line.ts';
import { plural } from '../../formats/text.ts';
import { FORCE, type GameFlag, withFlags } from '../support/flags.ts';
import { counting, print, printJson, tell, warn, withProgress } from '../support/terminal.ts';

interface PublishFlags extends GameFlag {
  out: string;
  title?: string;
  url?: string;
  withBots?: boolean;
  force?: boolean;
  json?: boolean;
}

async function publish(
  paths: string[],
  { out, json, title, url, withBots, force, gameFile }: PublishFlags,
): Promise<void> {
  const site = await withProgress(counting('replays'), (show) =>
    publishSite(paths, out, {
      title,
      url,
      withBots,
      force,
      gameFile,
      onProgress: ({ done, total }) => show?.(done, total),
      onWarning: warn,
    }),
  );
  if (json) return printJson(site);
  const size = `${plural(site.files, 'file')}, ${(site.bytes / 1e6).toFixed(1)} MB`;
  print(
    `Published ${plural(site.bots, 'bot')} and ${plural(site.replays, 'replay')} in ${join(out, 'index.html')} (${size}).`,
  );
  const serve = joinWords(['python3', '-m', 'http.server', '--bind', '127.0.0.1', '--directory', out]);
  tell(`Matches play only from a web server. To look at the site, run: ${serve}`);
}

export function define(command: Command): void {
  command
    .argument('<paths...>', 'folders of arenas, folders of replays, or replays')
    .requiredOption(
      '--out <dir>',
      'the folder of the site; only what an earlier publish wrote there is replaced',
    )
    .option('--title <text>', "the site's title")
    .option('--url <base>', 'the address that the site will have, for link previews')
    .option('--with-bots', "put a --game's built-in bots into the site")
    .option(...FORCE)
    .option('--json', 'print what was published as JSON')
    .action(withFlags(publish));
}
