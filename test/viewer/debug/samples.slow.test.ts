import { expect, test } from 'vitest';
import { addressOf, useBrowser } from '../../support/browser.ts';
import { workspace } from '../../support/cli.ts';
import { root } from '../../support/reference.ts';
import { debuggerOn, violationsOn, WITH_CLIPBOARD } from './support.ts';

const open = useBrowser();

async function debugging(id: string, bots: string[], place: string) {
  const game = ['--game', `${root}samples/${id}/game.ts`];
  const folder = workspace();
  await folder.json('play', id, ...bots, '--seed', '3', '--out', 'm.reel', ...game);
  const page = await open(
    (await addressOf(folder.start('view', 'm.reel', '--no-open', ...game))) + place,
    WITH_CLIPBOARD,
  );
  return { page, folder, ...(await debuggerOn(page)) };
}

test("Connect Four's debugger shows the player to move, and tries another column", async () => {
  const { page, panel, group, button, copied, folder } = await debugging(
    'connect-four',
    ['planner', 'greedy'],
    '#turn=2',
  );
  expect(await panel.textContent()).toMatch(/greedy.*A disc drops.*What it saw.*O/s);
  await group('What if').getByRole('button', { name: '6', exact: true }).click();
  await group('Branch')
    .getByRole('button', { name: /greedy: \d → 6/ })
    .waitFor();
  expect(await copied('Copy the fork command')).toMatch(/--turn 1 --command '?1=6/);
  await button('Play on').click();
  await group('Branch').getByText('Now').waitFor();
  expect([await violationsOn(page), page.problems]).toEqual([[], []]);

  await page.goto(await addressOf(folder.start('view', '.', '--no-open')));
  await page.getByRole('link', { name: /planner wins Four in a row Connect Four/ }).waitFor();
});

test('a pod is picked on a large board, and the end ranks all four', async () => {
  const bots = ['rookie', 'racer', 'racer:foresight=1', 'racer:foresight=6'];
  const { page, player, panel } = await debugging('pod-race', bots, '#turn=60');
  const board = page.locator('[part=board]');
  const { width, height } = (await board.boundingBox())!;
  const { x, y } = await player.evaluate(({ state }) => state.recording.boardAt(60).units[1]);
  await board.click({ position: { x: ((x + 150) / 16_000) * width, y: (y / 9000) * height } });
  await panel.getByText('Pod 1', { exact: true }).waitFor();
  expect(await panel.textContent()).not.toMatch(/HP|undefined|\.\d{3}/);
  await player.press('End');
  expect(await page.locator('[part=ending] li').allTextContents()).toEqual([
    '1racer:foresight=1',
    '2rookie',
    '2racer',
    '4racer:foresight=6',
  ]);
  expect([await violationsOn(page), page.problems]).toEqual([[], []]);
});
