import { readFileSync } from 'node:fs';
import type { Route } from 'playwright-core';
import { expect, test } from 'vitest';
import type { Bot } from '../../engine/match/bot.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { useBrowser } from '../support/browser.ts';
import { workspace } from '../support/cli.ts';
import { embed, match, play, playerOn } from './support.ts';

const open = useBrowser();

/** Two matches that differ only where player 0 cannot see. Robots 2 and 3 are there, at 5, 4 and 6, 4. */
const twins = await Promise.all(
  [
    ['B:c B2:d', 'c ATTACK RIGHT'],
    ['B7:c B:d', 'd SELFDESTRUCTION'],
  ].map(async ([far, orders]) => {
    const empty = '. . . . . . . . . .\n'.repeat(3);
    const stage = `A:a . B:b . . . . . . .\n${empty}. . . . . ${far} . . .\n${empty}turn: b MOVE RIGHT; ${orders}\nturn: b MOVE LEFT\n`;
    return writeReplay(await play({ stage, bots: ['guard', 'guard'] }));
  }),
);
const files = { 'a.reel': twins[0], 'b.reel': twins[1] };

test('what lies in the fog changes no pixel and no word of the player or the debugger', async () => {
  const seen = [];
  for (const file of Object.keys(files)) {
    const page = await open(
      await embed(`<botreel-player src="${file}" viewpoint="0" unit="3" ids debug></botreel-player>`, files),
    );
    const player = playerOn(page);
    const views = [];
    for (const turn of [0.6, 0.9, 1.4]) {
      await player.run((element, to) => element.seek(to), turn);
      for (const tab of ['Unit', 'Bots', 'Events', 'Log', 'Review']) {
        await player.element.getByRole('tab', { name: tab }).click();
        views.push(await player.pixels(), await player.element.ariaSnapshot());
      }
    }
    await player.element.getByLabel('Point of view').selectOption({ label: 'Everything' });
    seen.push({ views, whole: await player.pixels() });
    expect(page.problems).toEqual([]);
  }
  expect(seen[0].views).toEqual(seen[1].views);
  expect(seen[0].whole).not.toBe(seen[1].whole);
});

test('a note sets the view for its turns, and a unit in the fog cannot be clicked', async () => {
  const body = '<botreel-player src="a.reel"><pre>## 2 Blind\n@viewpoint 0</pre></botreel-player>';
  const player = playerOn(await open(await embed(body, files)));
  const clickedAt = async (turn: number) => {
    await player.run((element, to) => (element.select(null), element.seek(to)), turn);
    const { width, height } = (await player.board.boundingBox())!;
    await player.board.click({ position: { x: 0.55 * width, y: 0.56 * height } });
    return player.run((element) => element.selected);
  };
  expect([await clickedAt(0.1), await clickedAt(1.1)]).toEqual([2, null]);
});

test('nothing is shown while notes that may name a viewpoint are on their way', async () => {
  const page = await open();
  const requests: Route[] = [];
  await page.route('**/*.txt', (route) => void requests.push(route));
  await page.goto(await embed('<botreel-player src="a.reel" notes="0.txt" debug></botreel-player>', files));
  const player = playerOn(page);
  for (const [side, sees] of [
    [0, false],
    [1, true],
  ] as const) {
    if (side > 0) await player.run((element) => void (element.notes = '1.txt'));
    await expect.poll(() => requests.length).toBe(side + 1);
    expect(await player.element.ariaSnapshot()).not.toMatch(/robot/i);
    await requests[side].fulfill({ body: `## 1-2\n@viewpoint ${side}` });
    await expect.poll(() => player.element.ariaSnapshot()).toContain('sees it');
    expect((await player.element.ariaSnapshot()).includes('robot 3')).toBe(sees);
    await expect
      .poll(() => player.run(({ screen }) => screen?.canvas.isConnected && screen.canvas.width > 300))
      .toBe(true);
  }
  expect(page.problems).toEqual([]);
});

/** Player 0 attacks an empty cell, and logs only drawings. */
async function drawingMatch(stderr: string) {
  const painter: Bot = { name: 'painter', start: () => ({ ask: () => ({ lines: ['ATTACK UP'], stderr }) }) };
  return writeReplay(
    await play({
      stage: 'A . . B\n. . . .\n. . . .\n. . . .',
      rules: { turns: 2 },
      bots: [painter, 'guard'],
    }),
  );
}

test('the debugger counts no mistakes in a point of view, and says why a log is empty', async () => {
  const body = '<botreel-player src="d.reel" debug viewpoint="0"></botreel-player>';
  const { element } = playerOn(
    await open(await embed(body, { 'd.reel': await drawingMatch('@cell 0 0\n') })),
  );
  await element.getByRole('tab', { name: 'Log' }).click();
  expect(await element.getByRole('tab', { name: 'Review' }).innerText()).toBe('Review');
  expect(await element.getByRole('tabpanel').innerText()).toContain('only marked lines');
  await element.getByLabel('Point of view').selectOption({ index: 2 });
  expect(await element.getByRole('tabpanel').innerText()).toContain('This point of view has no stderr');
});

test('a bad line is explained by inspect, and by an export only if its bot is in view', async () => {
  const { run } = workspace({ 'd.reel': await drawingMatch('@cell 0 0\n@heat 1 1 nan\n') });
  const warning = async (player: string) =>
    (await run('export', 'd.reel', '--drawings', '--viewpoint', player, '--out', `${player}.png`)).stderr;
  expect((await run('inspect', 'd.reel', '--turn', '1')).stdout).toMatch(
    /bad lines:\s+@heat 1 1 nan\s+"nan" is not a number/,
  );
  expect(await warning('0')).toContain('"nan" is not a number');
  expect(await warning('1')).toContain('No bot drew anything');
});

test("a player's own destroyed unit is off the board, and another's is out of view", async () => {
  for (const [side, words] of ['not in view', 'not on the board'].entries()) {
    const body = `<botreel-player src="b.reel" viewpoint="${side}" unit="3" turn="1.5"></botreel-player>`;
    expect(
      await playerOn(await open(await embed(body, files)))
        .part('unit')
        .innerText(),
    ).toContain(words);
  }
});

test('a viewpoint that the match lacks is an error, until it is mended', async () => {
  const player = playerOn(
    await open(await embed('<botreel-player src="match.reel" viewpoint="2"></botreel-player>')),
  );
  expect(await player.run((element) => element.error)).toContain('Choose from 0 (hunter), 1 (author)');
  await player.run((element) => ((element.viewpoint = 1), element.updateComplete));
  expect(await player.run((element) => element.error)).toBeNull();
  await expect.poll(() => player.element.ariaSnapshot()).toContain('As author sees it');
});

test('exports hide the same, by the flag or by a note', async () => {
  const { run, path } = workspace({
    ...files,
    'm.reel': writeReplay(match),
    'n.txt': '## 1-2\n@viewpoint 0',
  });
  const exported = async (file: string, format: string, ...flags: string[]) => {
    expect(
      await run('export', file, '--out', `out.${format}`, '--width', '200', '--force', ...flags),
    ).toMatchObject({ code: 0 });
    return readFileSync(path(`out.${format}`), 'base64');
  };
  for (const [format, ...flags] of [
    ['gif', '--viewpoint', '0', '--camera', 'unit 2'],
    ['png', '--notes', 'n.txt', '--turn', '0.9'],
  ])
    expect(await exported('a.reel', format, ...flags)).toBe(await exported('b.reel', format, ...flags));
  await exported('m.reel', 'html', '--viewpoint', '1', '--highlights', '2');
  const player = playerOn(await open(`file://${path('out.html')}`));
  await expect.poll(() => player.element.ariaSnapshot()).toContain('as far as seen');
  expect((await run('export', 'm.reel', '--viewpoint', '5', '--out', 'x.png')).stderr).toContain(
    'Choose from',
  );
});
