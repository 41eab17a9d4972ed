import { join } from 'node:path';
import { publishSite } from '../../entries/node.ts';
import { joinWords } from '../../formats/command-line.ts';
import { plural } from '../../formats/text.ts';
import { progressBar } from '../support/progress.ts';
import { print, printJson, tell, warn } from '../support/terminal.ts';
import type { GameFlag } from '../usage/flags.ts';

interface PublishFlags extends GameFlag {
  out: string;
  title?: string;
  url?: string;
  withBots?: boolean;
  force?: boolean;
  json?: boolean;
}

export async function publish(paths: string[], { out, json, ...options }: PublishFlags): Promise<void> {
  const bar = await progressBar('{bar} {value}/{total} replays, {eta_formatted} left');
  const site = await publishSite(paths, out, {
    ...options,
    onProgress: ({ done, total }) => (bar?.isActive ? bar.update(done) : bar?.start(total, done)),
    onWarning(text) {
      bar?.stop();
      warn(text);
    },
  }).finally(() => bar?.stop());
  if (json) return printJson(site);
  const size = `${plural(site.files, 'file')}, ${(site.bytes / 1e6).toFixed(1)} MB`;
  print(
    `Published ${plural(site.bots, 'bot')} and ${plural(site.replays, 'replay')} in ${join(out, 'index.html')} (${size}).`,
  );
  const serve = joinWords(['python3', '-m', 'http.server', '--bind', '127.0.0.1', '--directory', out]);
  tell(`Matches play only from a web server. To look at the site, run: ${serve}`);
}
