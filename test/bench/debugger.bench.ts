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

test('the debugger with 200 options and a heat map of 50 by 50 on each of 200 turns', async () => {
  const thinker = {
    name: 'thinker',
    start: () => ({
      ask({ turn, lineCount }) {
        const options = Array.from(
          { length: 200 },
          (_, index) => `@option ${Math.sin(turn + index)} ${COMMANDS[index % COMMANDS.length]}\n`,
        );
        const heat = Array.from(
          { length: 2500 },
          (_, cell) => `@heat ${cell % 50} ${Math.floor(cell / 50)} ${Math.sin(turn + cell)}\n`,
        );
        return {
          lines: Array(lineCount).fill(GUARD),
          stderr:
            heat.join('') +
            Array.from({ length: lineCount }, (_, place) => `@unit ${place}\n${options.join('')}`).join(''),
        };
      },
    }),
  };
  const replay = await play({
    bots: [thinker, 'guard'],
    rules: { width: 50, height: 50, turns: 200, spawnEvery: 1000 },
  });
  const lineCounts = replay.turns.map(({ answers }) => answers[0].stderr.split('\n').length - 1);
  expect(lineCounts).toEqual(Array(200).fill(2500 + 201 * replay.turns[0].answers[0].orders.length));
  const url = await embed('<botreel-player src="bench.reel"></botreel-player>', {
    'bench.reel': writeReplay(replay),
  });
  const page = await open(url, { viewport: { width: 1440, height: 900 } });
  const [player, cpuMs] = [playerOn(page), await cpuClock(page)];
  // More turns than the debugger remembers.
  const steps = 40;
  const costOfStep = async () => {
    const before = await cpuMs();
    await player.run(stepThrough, steps);
    return ((await cpuMs()) - before) / steps;
  };
  await costOfStep();
  const baseline = await costOfStep();
  const before = await cpuMs();
  await player.run((element) => void (element.debug = true));
  await page.getByRole('tablist').waitFor();
  report('CPU time of opening the debugger on it', 'ms', (await cpuMs()) - before, baseline);
  await page.getByRole('tabpanel').getByRole('button').first().click();
  await page.getByRole('group', { name: 'Its options' }).waitFor();
  for (const tab of ['Unit', 'Bots']) {
    await page.getByRole('tab', { name: tab }).click();
    report(`CPU time of a step with options and heat, ${tab}`, 'ms', await costOfStep(), baseline);
  }
});
