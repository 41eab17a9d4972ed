import { expect, test } from 'vitest';
import { ATTACKS, GUARD, MOVES } from '../../engine/games/clash/commands.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import type { BotreelPlayer } from '../../viewer/player/element.ts';
import { useBrowser } from '../support/browser.ts';
import { embed, play, playerOn } from '../viewer/support.ts';
import { report } from './measure.ts';
import { cpuClock } from './page-clock.ts';

const open = useBrowser();
const COMMANDS = [GUARD, ...MOVES, ...ATTACKS];
const STEPS = 10;

/** It fills the board, and then stirs it for ten turns. It prints 40 kB a turn, and draws around every robot. */
const talkativeCrowd = {
  name: 'crowd',
  start: () => ({
    ask({ turn, lineCount }) {
      const places = [...Array(lineCount).keys()];
      const thought = 'weighing the options once more\n'.repeat(1300 / lineCount);
      return {
        lines: places.map((place) => (turn <= 100 ? GUARD : COMMANDS[(turn + place) % COMMANDS.length])),
        stderr: places.map((place) => `@unit ${place}\n@cell 1 0\n@value mood ${turn}\n${thought}`).join(''),
      };
    },
  }),
};

/** In the page. */
async function stepThrough(element: BotreelPlayer, steps: number) {
  for (let step = 0; step < steps; step++) {
    element.seek(100.5 + step);
    await element.updateComplete;
    await new Promise(requestAnimationFrame);
  }
}

test('the debugger on a crowded board with 8 MB of logs', async () => {
  const replay = await play({
    bots: [talkativeCrowd, talkativeCrowd],
    rules: { robotHp: 40, turns: 100 + STEPS },
  });
  expect(replay.turns[100].answers.flatMap(({ orders }) => orders).length).toBeGreaterThanOrEqual(156);
  const url = await embed('<botreel-player src="bench.reel"></botreel-player>', {
    'bench.reel': writeReplay(replay),
  });
  const page = await open(url, { viewport: { width: 1440, height: 900 } });
  const [player, cpuMs] = [playerOn(page), await cpuClock(page)];
  const costs: Record<string, number> = {};
  const measure = async (name: string, act: () => Promise<unknown>, times = 1) => {
    const before = await cpuMs();
    await act();
    await page.evaluate(() => new Promise(requestAnimationFrame));
    costs[name] = ((await cpuMs()) - before) / times;
  };
  const step = (name: string) => measure(`a step, ${name}`, () => player.run(stepThrough, STEPS), STEPS);
  await player.run(stepThrough, STEPS);
  await step('without the debugger');
  await measure('opening the debugger', async () => {
    await player.run((element) => void (element.debug = true));
    await page.waitForFunction(() =>
      document.querySelector('botreel-player').shadowRoot.querySelector('.tabs'),
    );
  });
  await player.element.focus();
  for (const [index, tab] of ['Unit', 'Bots', 'Events', 'Log', 'Review'].entries()) {
    await measure(`opening ${tab}`, () => page.keyboard.press(String(index + 1)));
    await step(tab);
  }
  await page.keyboard.press('/');
  await measure('a search that finds nothing', () => page.keyboard.insertText('absent'));
  const { 'a step, without the debugger': baseline, ...others } = costs;
  for (const [name, ms] of Object.entries(others)) report(`CPU time of ${name}`, 'ms', ms, baseline);
});
