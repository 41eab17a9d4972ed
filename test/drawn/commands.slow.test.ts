import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { digestOf } from '../../formats/replay/digest.ts';
import { readReplay } from '../../formats/replay/read.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { addressOf, serveSite, useBrowser } from '../support/browser.ts';
import { cliPath, runCli, workspace } from '../support/cli.ts';
import { needs } from '../support/programs.ts';
import { root } from '../support/reference.ts';
import { decode, decodeFilm, distance } from '../viewer/export/support.ts';
import { embed, playerOn } from '../viewer/support.ts';
import { demo, imported, jsonLines, png, RACE, stageOf } from './support.ts';

const open = useBrowser();
const race = writeReplay(await imported(jsonLines(RACE)));

test('import reads a file or a pipe, and the other commands say what needs rules', async () => {
  const { dir, run, json, path } = workspace({ 'race.jsonl': jsonLines(RACE) });
  expect(await json('import', 'race.jsonl', '--out', 'a.reel')).toMatchObject({
    turns: 3,
    winner: 0,
    players: [{ rank: 1, metres: 24 }, { rank: 2 }],
  });
  expect((await runCli(['import', '-', '--out', 'b.reel'], { cwd: dir, input: jsonLines(RACE) })).code).toBe(
    0,
  );
  expect(readFileSync(path('b.reel'))).toEqual(readFileSync(path('a.reel')));
  expect((await run('inspect', 'a.reel', '--turn', '2')).stdout).toMatch(
    /45.0 ms\):\n  RUN 2\n.*secret plan 2.*Lap 2/s,
  );
  expect(await json('find', 'a.reel', 'marker')).toMatchObject([{ turn: 2, text: 'north pulls away' }]);
  for (const words of [
    'verify a.reel',
    'review a.reel',
    'inspect a.reel --input --player 0',
    'fork a.reel x y --turn 1 --out c.reel',
  ])
    expect(await run(...words.split(' '))).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('does not have its rules'),
    });
});

test('a bad line in a pipe is named, and the turns before it are kept', async () => {
  const { dir, json } = workspace();
  const input = jsonLines([...RACE.slice(0, -1), { type: 'set', id: 0, x: 'far' }]);
  const { code, stderr } = await runCli(['import', '-', '--out', 'a.reel'], { cwd: dir, input });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/Line 23: x must be a number.*a.reel.partial/)]);
  expect(await json('inspect', 'a.reel.partial')).toMatchObject({ turns: 3, complete: false });
});

test('--assets takes a checkout, its view folder or a folder with assets, and never leaves it', async () => {
  const view = 'pong/src/main/resources/view';
  const names = ['ball.png', '../../../../../../secret.png', 'link.png', 'linked/secret.png'];
  const { run, path } = workspace({
    'demo.js': `export const demo = ${JSON.stringify(demo([`CS;S;S;S\nU${names.map((name, index) => `${index + 1} 1 v 1 i ${name}`).join(';')}`]))};`,
    [`${view}/assets/ball.png`]: png('w'),
    [`${view}/config.js`]: "throw 1; export const playerColors = ['#123456']",
    'secret.png': png('r'),
  });
  symlinkSync(path('secret.png'), path(`${view}/assets/link.png`));
  symlinkSync(path('.'), path(`${view}/assets/linked`));
  for (const folder of ['pong', view, `${view}/assets`]) {
    expect((await run('import', 'demo.js', '--assets', folder, '--out', 'a.reel')).stderr).toContain(
      'The assets lack 3 images',
    );
    const { gameTitle, drawing } = readReplay(readFileSync(path('a.reel'))).header;
    expect({ gameTitle, ...drawing }).toMatchObject({
      gameTitle: 'pong',
      files: [png('w').toString('base64')],
      colors: expect.arrayContaining(['#123456']),
    });
  }
});

test('a pipe that starts with blank lines is recorded as it comes too', async () => {
  const { dir, json } = workspace();
  const input = jsonLines(['', ' \r', ...RACE.slice(0, -1), 'oops']);
  const { stderr } = await runCli(['import', '-', '--out', 'a.reel'], { cwd: dir, input });
  expect(stderr).toMatch(/Line 25: .*this is "oops"\./);
  expect(await json('inspect', 'a.reel.partial')).toMatchObject({ turns: 3 });
});

test("--assets refuses a game's folder that is a link to somewhere else", async () => {
  const { run, path } = workspace({
    'demo.json': JSON.stringify(demo(['CS\nU1 1 v 1 i secret.png'])),
    'private/secret.png': png('r'),
    'a/view.json': '{}',
    'b/src/main/resources/other': '',
  });
  symlinkSync(path('private'), path('a/assets'));
  symlinkSync(path('private'), path('b/src/main/resources/view'));
  const from = (folder: string) => run('import', 'demo.json', '--assets', folder, '--out', 'a.reel');
  for (const folder of ['a', 'b'])
    expect(await from(folder)).toMatchObject({ code: 2, stderr: expect.stringContaining('by a link') });
  expect(await from('a/assets')).toMatchObject({ code: 0, stderr: 'Saved a.reel.\n' });
});

test('JSON lines name their images from the folder of --assets itself', async () => {
  const { run, path } = workspace({
    'a.jsonl': jsonLines([{ ...RACE[0], images: { a: 'assets/a.png', b: 'b.png' } }]),
    'assets/a.png': png('r'),
    'b.png': png('g'),
  });
  await run('import', 'a.jsonl', '--assets', '.', '--out', 'a.reel');
  expect(readReplay(readFileSync(path('a.reel'))).header.drawing).toMatchObject({
    files: [png('r').toString('base64'), png('g').toString('base64')],
  });
});

test('a pipe that stays empty is named as that', async () => {
  const { code, stderr } = await runCli(['import', '-', '--out', 'a.reel'], {
    cwd: workspace().dir,
    input: '\n',
  });
  expect([code, stderr]).toEqual([2, expect.stringContaining('Nothing came through the pipe')]);
});

test('a reason that has its own full stop gets no second one', async () => {
  const { run } = workspace({
    'a.jsonl': jsonLines([RACE[0], { type: 'end', scores: [1, 0], reason: 'Time is up.' }]),
  });
  expect((await run('import', 'a.jsonl', '--out', 'a.reel')).stdout).toMatch(/north wins\. Time is up\.\n$/);
});

test('the ranking of eight players fits the debugger on a phone', async () => {
  const players = Array.from({ length: 8 }, (_, player) => `a bot with a rather long name ${player}`);
  const lines = [
    { ...RACE[0], players },
    { type: 'frame' },
    { type: 'frame' },
    { type: 'end', scores: [...players.keys()] },
  ];
  const page = await open(
    await embed('<botreel-player src="a.reel" debug></botreel-player>', {
      'a.reel': writeReplay(await imported(jsonLines(lines))),
    }),
    { viewport: { width: 390, height: 800 } },
  );
  await playerOn(page).run((element) => element.seek(1));
  const list = playerOn(page).part('ending').locator('ol');
  const { hidden, height } = await list.evaluate((ol) => ({
    hidden: ol.scrollHeight - ol.clientHeight + ol.scrollWidth - ol.clientWidth,
    height: ol.clientHeight,
  }));
  expect(hidden).toBe(0);
  expect(height).toBeLessThan(100);
});

test('the debugger has its tabs before there is a turn', async () => {
  const still = writeReplay(await imported(jsonLines(RACE.slice(0, 6))));
  const page = await open(
    await embed('<botreel-player src="still.reel" debug></botreel-player>', { 'still.reel': still }),
  );
  for (const name of ['Log', 'Review']) {
    await page.getByRole('tab', { name }).click();
    await expect.poll(() => page.getByRole('tabpanel', { name }).innerText()).toContain('no turns');
  }
  expect(page.problems).toEqual([]);
});

test('the element shows what export does, with tooltips, toggles and markers', async () => {
  const { run, path } = workspace({ 'race.reel': race });
  const page = await open(
    await embed('<botreel-player src="race.reel"></botreel-player>', { 'race.reel': race }),
  );
  const player = playerOn(page);
  await player.run((element) => element.seek(1.5));
  const url = await player.board.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const shown = await decode(url, '#000');
  await run(
    'export',
    'race.reel',
    '--turn',
    '1.5',
    '--width',
    `${shown.width}`,
    '--height',
    `${shown.height}`,
    '--out',
    'a.png',
  );
  expect(distance(shown, await decode(path('a.png'), '#000')).mean).toBeLessThan(0.5);

  const { width, height } = (await player.board.boundingBox())!;
  await player.board.hover({ position: { x: width / 2, y: (height * 50) / 180 } });
  await expect.poll(() => page.getByRole('tooltip').innerText()).toBe('<b>north</b>');
  const before = await player.pixels();
  await player.button('lanes').click();
  expect(await player.pixels()).not.toBe(before);
  await page.getByTitle('Turn 2: north pulls away').click();
  expect([await player.turn(), page.problems]).toEqual([2, []]);
});

test('a picture of the size of the stage is the stage, pixel for pixel', async () => {
  const { run, path } = workspace({ 'race.reel': race });
  await run('export', 'race.reel', '--turn', '0', '--width', '320', '--height', '180', '--out', 'a.png');
  const { data } = await decode(path('a.png'));
  expect([0, 279, 280].map((x) => data.subarray(4 * x, 4 * x + 4).join())).toEqual([
    '0,0,0,255',
    '0,0,0,255',
    '255,255,255,255',
  ]);
});

test('a page of our own games downloads none of the code', async () => {
  const scriptsFor = async (name: string) => {
    const page = await open();
    const scripts: Promise<string>[] = [];
    page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.text()));
    await page.goto(await embed(`<botreel-player src="${name}"></botreel-player>`, { 'race.reel': race }));
    await playerOn(page).run((element) => element.turn);
    return (await Promise.all(scripts)).join();
  };
  const marks = /tileScaleX|lies inside itself|KEY_FRAME/;
  expect(marks.test(await scriptsFor('race.reel'))).toBe(true);
  expect(marks.test(await scriptsFor('match.reel'))).toBe(false);
  expect(marks.test(readFileSync(`${root}dist/standalone/botreel-player.js`, 'utf8'))).toBe(false);
});

test('view follows a pipe live, in a debugger that says what it cannot do', async () => {
  const child = spawn(process.execPath, [cliPath, 'view', '-', '--no-open']);
  onTestFinished(() => void child.kill());
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (text) => (output.stdout += text));
  child.stdin.write(jsonLines(RACE.slice(0, 11)));
  const page = await open(
    await addressOf({ output, done: new Promise((resolve) => child.on('close', resolve)) }),
  );
  const panel = () => page.getByRole('tabpanel').innerText();
  await expect.poll(panel).toMatch(/Lap 1.*RUN 1.*secret plan 1.*input cannot be shown/s);
  child.stdin.end(jsonLines(RACE.slice(11)));
  await expect.poll(() => playerOn(page).part('ending').innerText()).toContain('north wins');
  for (const [tab, text] of Object.entries({
    Unit: 'no units',
    Events: 'circle "0" at 1: x 280',
    Log: 'secret plan 3',
    Review: '45.0 of its 50 ms',
  })) {
    await page.getByRole('tab', { name: tab }).click();
    await expect.poll(panel).toContain(text);
  }
  expect(page.problems).toEqual([]);
});

test('a film takes as long as the turns say, and shows the notes and their camera', async (context) => {
  needs(context, 'ffmpeg');
  const { run, path } = workspace({ 'race.reel': race, 'notes.md': '## 2 Close up\n@camera 180 40 40 20\n' });
  await run('export', 'race.reel', '--out', 'a.gif', '--no-scoreboard', '--width', '160');
  expect(decodeFilm(path('a.gif')).seconds).toBeCloseTo(0.3 + 1.4 + 0.5, 0.7);
  await run(
    'export',
    'race.reel',
    '--notes',
    'notes.md',
    '--turn',
    '2',
    '--no-scoreboard',
    '--width',
    '160',
    '--out',
    'a.png',
  );
  const { data, width, height } = await decode(path('a.png'));
  expect([...data.subarray(4 * (width * (height >> 1) + width / 2)).subarray(0, 3)]).toEqual([255, 0, 0]);
});

test('a published site and an exported page play it, and give away no logs', async () => {
  const { run, path } = workspace({ 'race.reel': race });
  expect((await run('publish', 'race.reel', '--out', 'site')).code).toBe(0);
  await run('export', 'race.reel', '--out', 'site/alone.html');
  const files = readdirSync(path('site'), { recursive: true, encoding: 'utf8' });
  const [reel, matchPage] = [/\.reel$/, /^matches.*m\w+\.html$/].map((pattern) =>
    files.find((name) => pattern.test(name))!,
  );
  expect(JSON.stringify(readReplay(readFileSync(path(`site/${reel}`))))).not.toMatch(/secret|RUN|micros/);
  const site = await serveSite({}, { folder: path('site') });
  for (const name of [matchPage, 'alone.html']) {
    const page = await open(site + name);
    await playerOn(page).button('lanes').waitFor();
    expect(await playerOn(page).run((element) => JSON.stringify(element.state!.recording))).not.toContain(
      'secret',
    );
    expect(page.problems).toEqual([]);
  }
});

test('a game can be only a playback, whose replays the library writes', async () => {
  const { dir, run, json, path } = workspace({
    'walk.mjs': `import { definePlayback } from '${root}dist/node/botreel.js';
      export const walk = definePlayback({ id: 'walk', title: 'Walk', revision: 1, players: 1, phases: ['move'],
        events: { step: { unit: 'unit' } }, outcomes: { home: 'Home' }, apply: (board) => void board.units[0].x++,
        stats: (board) => ({ steps: board.units[0].x }), describe: () => 'A step' });`,
    'write.mjs': `import { writeFileSync } from 'node:fs';
      import { createReplay, writeReplay } from '${root}dist/node/botreel.js';
      import { walk } from './walk.mjs';
      const turns = Array(Number(process.argv[2])).fill({ events: [{ type: 'step', phase: 0, unit: 0 }], bots: [{ output: 'GO' }] });
      const board = { width: 3, height: 1, units: [{ id: 0, player: 0, x: 0, y: 0 }] };
      writeFileSync('walk.reel', writeReplay(createReplay(walk, { players: ['me'], board, turns, result: { winner: 0, outcome: 'home', scores: [2] } })));`,
  });
  const write = (turns: number) =>
    spawnSync(process.execPath, ['write.mjs', `${turns}`], { cwd: dir, encoding: 'utf8' });
  expect(write(3).stderr).toContain('Turn 3 cannot be recorded: unit 0 is at 3, 0');
  expect(write(2).status).toBe(0);
  expect(await json('inspect', 'walk.reel')).toMatchObject({ steps: 2, outcome: 'home' });
  await run('export', 'walk.reel', '--game', 'walk.mjs', '--out', 'a.png');
  expect(existsSync(path('a.png'))).toBe(true);
  expect((await run('play', 'walk', 'x', '--game', 'walk.mjs')).stderr).toContain('does not have its rules');
});

test('the Hungry Geese sample draws an episode, also across the edge', async (context) => {
  needs(context, 'python3');
  const boards = [
    [[0], [5]],
    [[2, 0], [4]],
    [[1, 2], []],
  ];
  const steps = boards.map((geese) => [
    { action: 'WEST', observation: { geese, food: [3] } },
    { action: 'WEST' },
  ]);
  const { path } = workspace({
    'episode.json': JSON.stringify({ configuration: { columns: 3, rows: 2 }, steps, rewards: [302, 201] }),
  });
  const script = `${root}samples/hungry-geese.py`;
  const { at, recording } = await stageOf(
    spawnSync('python3', [script, path('episode.json')], { encoding: 'utf8' }).stdout,
  );
  expect(recording.result).toMatchObject({ winner: 0, stats: [{ length: 2 }, { length: 0 }] });
  expect([at(1).color(40, 72), at(1).color(168, 72), at(2).color(40, 72)]).toEqual(['3af', '145', '145']);
  expect(readFileSync(script, 'utf8').split('\n').length).toBeLessThanOrEqual(100);
});

// Never regenerate it: it stands for the files that users have.
test('the stored drawn replay opens whole, and looks as it did', async () => {
  const file = readFileSync(`${root}test/fixtures/format-2/drawn.reel`);
  const replay = readReplay(file);
  expect([digestOf(replay), replay.result!.digest]).toEqual([
    '67e6fa79933903b4333b54c2ebb6147d',
    '67e6fa79933903b4333b54c2ebb6147d',
  ]);
  const { at } = await stageOf(file);
  expect([at(2.5).color(240, 50), at(2.5).color(125, 130), at(2.5).color(285, 5)]).toEqual([
    'f00',
    '00f',
    'fff',
  ]);
});
