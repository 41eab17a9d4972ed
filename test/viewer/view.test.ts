import { symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { writeReplay } from '../../formats/replay/write.ts';
import { addressOf, useBrowser } from '../support/browser.ts';
import { workspace } from '../support/cli.ts';
import { match, play, playerOn } from './support.ts';

const open = useBrowser();
const reel = writeReplay(match);
const short = writeReplay(await play({ bots: ['guard', 'guard'], rules: { turns: 50 } }));

/** Unlike fetch, this sends the path and the Host header just as they are given. */
function statusOf(url: string, path: string, options = {}) {
  return new Promise((resolve) =>
    request(url, { path, ...options }, (reply) => resolve(reply.resume().statusCode)).end(),
  );
}

test('it shows the replay with the debugger, and the address keeps turn, phase and selection', async () => {
  const url = await addressOf(
    workspace({ 'my match.reel': reel }).start('view', 'my match.reel', '--no-open'),
  );
  const page = await open(url);
  const player = playerOn(page);
  await player.part('debugger').waitFor();
  await player.run((element) => (element.seek(40.5), element.select(20)));
  await page.waitForURL(`${url}#turn=41&phase=move&unit=20`);
  await page.reload();
  await player.board.waitFor();
  expect(await player.run(({ turn, selected }) => [turn, selected])).toEqual([40.5, 20]);
  expect(page.problems).toEqual([]);
});

test('a folder is listed with results, and a file can be dropped on the page', async () => {
  const files = { 'a.reel': reel, 'more/b #1.reel': short, 'bad.reel': 'no' };
  const page = await open(await addressOf(workspace(files).start('view', '.', '--no-open')));
  await page.getByText(/(hunter|author) wins/).waitFor();
  await page.getByText('not a botreel replay').waitFor();
  await page.getByText('Draw').click();
  const player = playerOn(page);
  const turnCount = () => player.run((element) => element.turnCount);
  await expect.poll(turnCount).toBe(50);

  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], 'dropped.reel'));
      return transfer;
    },
    [...reel],
  );
  await page.dispatchEvent('body', 'drop', { dataTransfer });
  await expect.poll(turnCount).toBe(100);
  expect(await page.title()).toContain('dropped.reel');
});

test('a replay that disagrees with the rules is reported with the first turn that differs', async () => {
  const forged = structuredClone(match);
  const turn = forged.turns.find(({ events }) => events.some(({ type }) => type === 'damage'))!;
  turn.events.find(({ type }) => type === 'damage')!.amount = 0;
  const page = await open(
    await addressOf(workspace({ 'f.reel': writeReplay(forged) }).start('view', 'f.reel', '--no-open')),
  );
  expect(await page.locator('.warning').textContent()).toContain(
    `disagrees with the rules on turn ${turn.turn}:`,
  );
});

test('a second match under the same name is shown, at the same place', async () => {
  const { start, write } = workspace({ 'a.reel': reel });
  const page = await open(await addressOf(start('view', 'a.reel', '--no-open')));
  const player = playerOn(page);
  await player.board.waitFor();
  await player.run((element) => (element.seek(12.5), element.select(1)));
  write('a.reel', short);
  const place = () => player.run(({ turn, turnCount, selected }) => [turn, turnCount, selected]);
  await expect.poll(place).toEqual([12.5, 50, 1]);
});

test('--game brings a game and its scene to the page', async () => {
  const { start, write } = workspace({
    'a.reel': writeReplay({ ...match, header: { ...match.header, game: 'mine' } }),
  });
  const scene = `{ turnSeconds: 1, drawTurn(kit) {
    kit.layers.floor.addChild(new kit.pixi.Graphics().rect(-0.5, -0.5, 15, 15).fill('#123456'));
  } }`;
  const library = new URL('../../dist/node/botreel.js', import.meta.url).href;
  write('node_modules/botreel/index.mjs', `export * from '${library}';`);
  write('node_modules/botreel/package.json', '{ "exports": "./index.mjs" }');
  write(
    'game.mjs',
    `import { clash, defineGame, registerScene } from 'botreel';
    defineGame({ ...clash, id: 'mine' });
    registerScene('mine', ${scene});`,
  );
  const page = await open(await addressOf(start('view', 'a.reel', '--game', 'game.mjs', '--no-open')));
  const player = playerOn(page);
  await player.board.waitFor();
  await player.run(() => {});
  const pixel = await player.board.evaluate((canvas: HTMLCanvasElement) => [
    ...canvas.getContext('2d')!.getImageData(50, 50, 1, 1).data,
  ]);
  expect(pixel).toEqual([0x12, 0x34, 0x56, 255]);
  expect(page.problems).toEqual([]);
});

test('the server gives only the viewer and its replays, and only under its own name', async () => {
  const { start, path } = workspace({ 'in/a.reel': reel, 'in/notes.txt': 'mine', 'out.reel': reel });
  if (process.platform !== 'win32') symlinkSync(path('out.reel'), path('in/link.reel'));
  const url = await addressOf(start('view', 'in', '--no-open'));
  expect(await statusOf(url, '/replays/a.reel')).toBe(200);
  const others = ['notes.txt', 'link.reel', '../out.reel', '..%2Fout.reel', '%'].map(
    (name) => `/replays/${name}`,
  );
  for (const other of [...others, '/../node/cli.js', '/a.reel'])
    expect(await statusOf(url, other), other).toBe(404);
  expect(await statusOf(url, '/', { headers: { Host: 'localhost:1234' } })).toBe(200);
  expect(await statusOf(url, '/', { headers: { Host: 'localhost.example.test' } })).toBe(403);
  expect(await statusOf(url, '/replays/a.reel', { method: 'PUT' })).toBe(405);
});

test('a missing file, another kind of file and a port in use are clear errors', async () => {
  const { run, start } = workspace({ 'a.reel': reel, 'b.txt': 'hello' });
  const { port } = new URL(await addressOf(start('view', 'a.reel', '--no-open')));
  const cases = [
    [['none.reel'], /no such file/],
    [['b.txt'], /not a botreel replay/],
    [['a.reel', '.'], /either one folder or some files/],
    [['a.reel', '--port', port], /another program is using it/],
  ] as const;
  for (const [args, message] of cases) {
    expect(await run('view', ...args, '--no-open')).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(message),
    });
  }
});
