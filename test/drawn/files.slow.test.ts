import { readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { workspace } from '../support/cli.ts';
import { decode, distance } from '../viewer/export/support.ts';
import { embed, playerOn } from '../viewer/support.ts';
import { demo, jsonLines, START, turnedImagesReplay } from './support.ts';

const open = useBrowser();

test('images with an EXIF turn look the same in the page and in an export', async () => {
  const files = { 'a.reel': await turnedImagesReplay() };
  const page = await open(await embed('<botreel-player src="a.reel"></botreel-player>', files));
  const board = await playerOn(page).run(async (player) => {
    await player.updateComplete;
    return player.shadowRoot!.querySelector<HTMLCanvasElement>('[part=board]')!.toDataURL();
  });
  const shown = await decode(board, 'black');
  const { run, path } = workspace(files);
  await run('export', 'a.reel', '--width', `${shown.width}`, '--height', `${shown.height}`, '--out', 'a.png');
  expect(distance(shown, await decode(readFileSync(path('a.png')), 'black')).mean).toBeLessThan(3);
});

test.each(['config.js', 'view.json'])('a %s that is a link out of the assets is not read', async (name) => {
  const { run, path } = workspace({
    'demo.json': JSON.stringify(demo(['CR\nU1 1 v 1'])),
    'game/assets/empty.txt': '',
    private: '{"title": "secret", "gameName": "secret"}',
  });
  symlinkSync(path('private'), path(`game/${name}`));
  for (const folder of ['game', 'game/assets']) {
    const { code, stderr } = await run('import', 'demo.json', '--assets', folder, '--out', 'a.reel');
    expect([code, stderr]).toEqual([2, expect.stringMatching(`${name} leads out of`)]);
  }
});

test('a film of a week is refused before its first frame', async () => {
  const frames = Array.from({ length: 1001 }, () => ({ type: 'frame', ms: 600_000 }));
  const { run } = workspace({ 'long.jsonl': jsonLines([START, ...frames]) });
  const { code, stderr } = await run('export', 'long.jsonl', '--out', 'a.gif');
  expect([code, stderr]).toEqual([2, expect.stringMatching(/10000 minutes.*limit is 108000 frames/)]);
});
