import { cpSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { KEEP_ALL } from '../support/arena.ts';
import { cliPath, workspace } from '../support/cli.ts';
import { report, timeNode } from './measure.ts';

const BOTS = ['tactician', 'author', 'hunter', 'brawler', 'random'];

test('a site of 1,000 matches, beside the arena that played them and a site of 100', () => {
  const { dir, path } = workspace();
  const play = (matches: string) =>
    timeNode([cliPath, 'arena', 'clash', ...BOTS, '--matches', matches, '--seed', '1', ...KEEP_ALL], dir)
      .seconds;
  const publish = (from: string) => {
    const flags = ['--out', `${from}-site`, '--url', 'https://example.org/', '--json'];
    const { seconds, stdout } = timeNode([cliPath, 'publish', from, ...flags], dir);
    return { ...JSON.parse(stdout), seconds, front: statSync(path(`${from}-site/index.html`)).size / 1000 };
  };
  let playing = play('10');
  cpSync(path('d'), path('few'), { recursive: true });
  playing += play('100');
  const [few, many] = [publish('few'), publish('d')];
  expect(many.replays).toBe(1000);
  report('publishing 1,000 matches, beside playing them', 's', many.seconds, playing);
  report('the site of 1,000 matches, beside that of 100', 'MB', many.bytes / 1e6, few.bytes / 1e6);
  report('its front page', 'kB', many.front, few.front);
});
