import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readReplay } from '../../formats/replay/read.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { addressOf, serveSite, useBrowser } from '../support/browser.ts';
import { runCli, workspace } from '../support/cli.ts';
import { decode, distance } from '../viewer/export/support.ts';
import { embed, playerOn } from '../viewer/support.ts';
import { demo, imported, jsonLines, png, RACE, START, turnedImagesReplay } from './support.ts';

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

test('a pipe of indented objects is recorded as it comes', async () => {
  const { dir, json } = workspace();
  const input = [...RACE.slice(0, -1), { type: 'oops' }]
    .map((line) => JSON.stringify(line, null, 2))
    .join('\n');
  expect((await runCli(['import', '-', '--out', 'a.reel'], { cwd: dir, input })).code).toBe(2);
  expect(await json('inspect', 'a.reel.partial')).toMatchObject({ turns: 3 });
});

test('a site holds each image once, shows it, and gives a whole replay to download', async () => {
  const races = await Promise.all(
    [1, 2, 3].map((seed) => imported(jsonLines(RACE.with(0, { ...RACE[0], seed } as never)))),
  );
  const { run, path, start } = workspace(
    Object.fromEntries(races.map((race, index) => [`in/${index}.reel`, writeReplay(race)])),
  );
  expect((await run('publish', 'in', '--out', 'www/cup', '--url', 'https://example.org/cup/')).code).toBe(0);
  const named = (ending: string) =>
    readdirSync(path('www/cup/matches')).filter((name) => name.endsWith(ending));
  const stored = named('.reel').map((name) => readReplay(readFileSync(path(`www/cup/matches/${name}`))));
  expect([named('.image').length, stored.map(({ header }) => header.drawing)]).toMatchObject([
    1,
    races.map(() => ({ files: [] })),
  ]);

  const { drawing } = races[0].header;
  await run('import', `www/cup/matches/${named('.reel')[0]}`, '--out', 'again.reel');
  expect(readReplay(readFileSync(path('again.reel'))).header.drawing).toEqual(drawing);

  const viewed = await open(
    await addressOf(start('view', `www/cup/matches/${named('.reel')[0]}`, '--no-open')),
  );
  await playerOn(viewed).button('lanes').waitFor();
  expect(await playerOn(viewed).run((player) => player.state!.recording.header.drawing)).toEqual(drawing);

  const site = await serveSite(
    {},
    { folder: path('www'), headers: { 'Content-Security-Policy': "default-src 'self'" } },
  );
  const page = await open(`${site}cup/matches/${named('.html')[0]}`);
  await playerOn(page).button('lanes').waitFor();
  expect(await playerOn(page).run((player) => player.state!.recording.header.drawing)).toEqual(drawing);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByText('Download the replay').click(),
  ]);
  expect(readReplay(readFileSync(await download.path())).header.drawing).toEqual(drawing);
  expect([download.suggestedFilename(), page.problems]).toEqual([named('.reel')[0], []]);
});

test('a link names only a file beside the replay that has its hash', async () => {
  const { header, turns, result } = await imported(jsonLines(RACE));
  const linking = (link: string) =>
    writeReplay({
      header: { ...header, drawing: { ...header.drawing, files: [], images: [{ name: 'flag', link }] } },
      turns,
      result,
    });
  const link = `${'0'.repeat(32)}.image`;
  const { run } = workspace({
    'out.reel': linking('../a.image'),
    'other.reel': linking(link),
    [link]: png('r'),
  });
  expect(await run('inspect', 'out.reel')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('must be a hash'),
  });
  expect(await run('import', 'other.reel', '--out', 'a.reel')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('Placeholders'),
  });
});
