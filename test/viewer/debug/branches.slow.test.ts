// A branch is what the user asked for.
import { expect, test } from 'vitest';
import { clash } from '../../../engine/games/clash/game.ts';
import { forkMatch } from '../../../engine/replay/fork.ts';
import { playerName } from '../../../engine/replay/narrate.ts';
import { verifyReplay } from '../../../engine/replay/verify.ts';
import { roguelike } from '../../../engine/games/roguelike/game.ts';
import { splitWords } from '../../../formats/command-line.ts';
import { readReplay } from '../../../formats/replay/read.ts';
import { writeReplay } from '../../../formats/replay/write.ts';
import { useBrowser } from '../../support/browser.ts';
import { played, recordingOf, scriptedBot } from '../../support/matches.ts';
import { debuggerOn, viewing, WITH_CLIPBOARD } from './support.ts';

const open = useBrowser();
const match = await played({ bots: ['hunter', 'author'], rules: { turns: 40 } });
const hospital = await played({
  game: roguelike,
  bots: ['walker'],
  stage: roguelike.stages!.named!['field-hospital'],
});
const hero = hospital.turns[0].answers[0].orders[0].unit;
const commandsOf = ({ turns }) => [...new Set(turns.map(({ answers }) => answers[0].orders[0].command))];

test.each([false, true])(
  'after a changed order the bot plans anew, from where that left the hero (recorded: %s)',
  async (recorded) => {
    const commands = new Map([[hero, 'MOVE 3 2']]);
    const fork = await forkMatch({
      game: roguelike,
      replay: hospital,
      turn: 0,
      bots: ['solver'],
      commands,
      recorded,
    }).finish();
    expect([commandsOf(fork)[0], fork.result!.outcome]).toEqual(['MOVE 3 2', 'escaped']);
    expect(verifyReplay(roguelike, recordingOf(fork))).toBeNull();
  },
);

test('each turn of a fork of a fork bears the name of who played it', async () => {
  const fork = (replay, turn: number, bot: string) =>
    forkMatch({ game: clash, replay, turn, bots: [bot, 'author'] }).finish();
  const twice = await fork(recordingOf(await fork(match, 10, 'guard')), 20, 'brawler');
  const namesOf = (replay) =>
    [10, 11, 20, 21].map((turn) => playerName(readReplay(writeReplay(replay)), 0, turn));
  expect(namesOf(twice)).toEqual(['hunter', 'guard', 'guard', 'brawler']);
  expect(namesOf(await fork(recordingOf(twice), 10, 'random'))).toEqual([
    'hunter',
    'random',
    'random',
    'random',
  ]);
  expect(twice.header.players[1]).toEqual({ name: 'author', source: 'author' });
});

test('a typed plan runs, and the copied command gives the branch on screen', async () => {
  const { x, y } = hospital.boardAt(2).units.at(-1)!;
  const start = hospital.boardAt(0).units.at(-1)!;
  const plan = [`MOVE ${x} ${y}`, `MOVE ${start.x} ${start.y}`];
  const { url, json } = await viewing({ 'a.reel': hospital });
  const page = await open(`${url}#turn=1`, WITH_CLIPBOARD);
  const { player, button, copied, digest } = await debuggerOn(page);
  await page.getByLabel('Another command').fill(plan.join(';'));
  await page.keyboard.press('Enter');
  await button('Save the branch').waitFor();
  expect(commandsOf({ turns: await player.evaluate(({ state }) => state.recording.turns) })).toEqual(plan);
  await page
    .getByRole('group', { name: 'Branch' })
    .getByLabel('The bot that plays on')
    .selectOption('pathfinder');
  await page.getByRole('group', { name: 'Branch' }).getByRole('button', { name: 'Play on' }).click();
  await page.getByText('Was', { exact: true }).waitFor();
  expect((await json(...splitWords(await copied('Copy the fork command')).slice(1))).digest).toBe(
    await digest(),
  );
});

test('the command for a change inside a branch, played on by another bot, gives what is on screen', async () => {
  const { url, json } = await viewing({ 'm.reel': match });
  const page = await open(url, WITH_CLIPBOARD);
  const { player, button, copied, digest, group } = await debuggerOn(page);
  const changeAndPlayOn = async (turn: number, bot: string) => {
    await player.evaluate((element, at) => {
      const { orders } = element.state.recording.turnAt(at).answers[0];
      element.pause();
      element.seek(at);
      element.select(orders.find(({ command }) => command !== 'SELFDESTRUCTION').unit);
    }, turn);
    await button('SELFDESTRUCTION').click();
    await group('Branch').getByLabel('The bot that plays on for hunter').selectOption(bot);
    await group('Branch').getByRole('button', { name: 'Play on' }).click();
    await page.getByText('Was', { exact: true }).waitFor();
  };
  await changeAndPlayOn(11, 'tactician');
  const names = [];
  for (const turn of [11, 12]) {
    await player.evaluate((element, at) => (element.pause(), element.seek(at), element.updateComplete), turn);
    names.push(await page.locator('[part=name]').first().textContent());
  }
  expect(names).toEqual(['hunter', 'tactician']);

  await changeAndPlayOn(30, 'brawler');
  let last;
  for (const command of (await copied('Copy the fork command')).split(' && '))
    last = await json(...splitWords(command).slice(1));
  expect(last.digest).toBe(await digest());
});

test('the page asks before an unsaved branch is lost, and not once it is saved', async () => {
  const mine = await played({
    bots: [scriptedBot(({ lineCount }) => Array(lineCount).fill('GUARD')), 'author'],
    rules: { turns: 5 },
  });
  const page = await open(`${(await viewing({ 'm.reel': mine })).url}#turn=1&unit=0`);
  const { button } = await debuggerOn(page);
  const asks = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  expect(await asks()).toBe(false);
  await button('MOVE UP').click();
  expect(await asks()).toBe(true);
  await Promise.all([page.waitForEvent('download'), button('Save the branch').click()]);
  expect(await asks()).toBe(false);
});

test('a reload keeps the branch on screen, and not one that was discarded', async () => {
  const page = await open(`${(await viewing({ 'a.reel': hospital })).url}#turn=1`);
  page.on('dialog', (dialog) => dialog.accept());
  const { button, digest } = await debuggerOn(page);
  await page.getByLabel('Another command').fill('MOVE 3 2');
  await page.keyboard.press('Enter');
  await button('One more turn').click();
  await expect.poll(() => page.evaluate(() => JSON.stringify(sessionStorage))).toContain('bots');
  const shown = await digest();
  await page.reload();
  await button('Back to the original').waitFor();
  expect(await digest()).toBe(shown);
  await button('Back to the original').click();
  await page.getByText('1 branch').click();
  await button(/^Discard/).click();
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain('MOVE');
  expect(page.problems).toEqual([]);
});

test('a reload keeps the place on a branch that outlasts the match', async () => {
  const died = await played({ game: roguelike, bots: ['walker'], stage: roguelike.stages!.named!.gauntlet });
  const page = await open(`${(await viewing({ 'a.reel': died })).url}#turn=1`);
  page.on('dialog', (dialog) => dialog.accept());
  const { player, button, place } = await debuggerOn(page);
  await page.getByLabel('The bot that plays on').selectOption('pathfinder');
  await button('Play on').click();
  await button('Back to the original').waitFor();
  const turn = died.end + 2;
  await player.evaluate((element, at) => element.seek(at), turn);
  await page.waitForURL(`**/*turn=${turn}`);
  await page.reload();
  await button('Back to the original').waitFor();
  expect((await place()).turn).toBe(turn);
});
