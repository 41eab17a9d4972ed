import { expect, test } from 'vitest';
import { ATTACKS, GUARD, MOVES } from '../../engine/games/clash/commands.ts';
import { boardAt } from '../../engine/replay/board-at.ts';
import type { Replay } from '../../formats/replay/model.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import type { BotreelPlayer } from '../../viewer/player/element.ts';
import { useBrowser } from '../support/browser.ts';
import { embed, play, playerOn, scripted } from '../viewer/support.ts';
import { cpuClock } from './page-clock.ts';
import { timeSeeks } from './time-seeks.ts';

const open = useBrowser();
const SEEKS = 100;

async function openPlayer(replay: Replay) {
  const body = '<botreel-player src="bench.reel" theme="dark"></botreel-player>';
  const page = await open(await embed(body, { 'bench.reel': writeReplay(replay) }), {
    viewport: { width: 1280, height: 1000 },
  });
  return { player: playerOn(page), cpuMs: await cpuClock(page) };
}

test.each([100, 1000])('seeks in a match of %i turns', async (turns) => {
  const replay = await play({ rules: { turns } });
  const { player, cpuMs } = await openPlayer(replay);
  const rows: Record<string, object> = {};
  await player.run(timeSeeks, { first: 45, count: SEEKS });
  for (const first of [0, turns - 10]) {
    const before = await cpuMs();
    const times = await player.run(timeSeeks, { first, count: SEEKS });
    rows[`positions ${first} to ${first + 10}`] = {
      robots: boardAt(replay, first + 5).units.length,
      'median ms': +times[SEEKS / 2].toFixed(1),
      '95th percentile ms': +times[SEEKS * 0.95].toFixed(1),
      'mean CPU ms': +(((await cpuMs()) - before) / SEEKS).toFixed(1),
    };
  }
  console.table(rows);
});

/** In the page. With `frameMs`, the player is told that each frame took that long, so it skips none. */
async function playFrom95(element: BotreelPlayer, frameMs?: number) {
  const nextFrame = requestAnimationFrame.bind(window);
  const start = performance.now();
  let frames = 0;
  if (frameMs) window.requestAnimationFrame = (callback) => nextFrame(() => callback(frames * frameMs));
  element.seek(95);
  for (element.play(); element.playing; frames++) await new Promise(nextFrame);
  return { frames, ms: performance.now() - start };
}

test('frames and seeks with 156 robots', async () => {
  const commands = [GUARD, ...MOVES, ...ATTACKS];
  const crowd = scripted('crowd', (turn, index) =>
    turn <= 95 ? GUARD : commands[(turn + index) % commands.length],
  );
  const replay = await play({ bots: [crowd, crowd], rules: { robotHp: 40 } });
  expect([95, 100].map((position) => boardAt(replay, position).units.length)).toEqual([156, 156]);
  const { player, cpuMs } = await openPlayer(replay);
  const live = await player.run(playFrom95);
  const before = await cpuMs();
  const paced = await player.run(playFrom95, 1000 / 60);
  const afterPlaying = await cpuMs();
  await player.run(timeSeeks, { first: 90, count: SEEKS });
  console.table([
    {
      'frames a second': +((live.frames * 1000) / live.ms).toFixed(1),
      'CPU ms for each of 60 frames a second': +((afterPlaying - before) / paced.frames).toFixed(1),
      'CPU ms a seek': +(((await cpuMs()) - afterPlaying) / SEEKS).toFixed(1),
    },
  ]);
});
