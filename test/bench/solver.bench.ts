import { expect, test } from 'vitest';
import { openReplay } from '../../engine/node/open-replay.ts';
import { roguelike } from '../../engine/games/roguelike/game.ts';
import { generateMap } from '../../engine/games/roguelike/generator/generate.ts';
import { ROGUELIKE_MAPS } from '../../engine/games/roguelike/stages.ts';
import { writeMap } from '../../formats/roguelike/map.ts';
import { play } from '../engine/roguelike/support.ts';
import { cliPath, workspace } from '../support/cli.ts';
import { referenceData } from '../support/reference.ts';

/** No weight was fitted on these seeds. */
const SEEDS = Array.from({ length: 20 }, (_, index) => 900_001n + BigInt(index));
const TIMEOUT_MS = 10 * 60_000;

async function totalOf(bot: string, maps: string[]) {
  let total = 0;
  for (const map of maps) total += (await play(bot, map)).result.scores[0];
  return total;
}

test('solver against the best known plans', async () => {
  const known = referenceData('roguelike/best-known.jsonl.gz');
  const baseline = known.reduce((sum, { score }) => sum + score, 0);
  const total = await totalOf(
    'solver',
    known.map(({ map }) => map),
  );
  console.log(`solver on ${known.length} reference maps: ${total}, against ${baseline}`);
  expect(total / baseline).toBeGreaterThanOrEqual(0.99);
});

test('solver against ten times its effort', { timeout: TIMEOUT_MS }, async () => {
  const maps = SEEDS.map((seed) => writeMap(generateMap(seed, 'hard', roguelike.rules)));
  const more = `solver:nodes=${10 * roguelike.bots.solver.options.nodes.default}`;
  const [usual, best] = [await totalOf('solver', maps), await totalOf(more, maps)];
  console.log(`solver on ${maps.length} hard maps: ${usual}, against ${best} for ${more}`);
  expect(usual / best).toBeGreaterThanOrEqual(0.99);
});

test("solver's first answer as a new process", { timeout: TIMEOUT_MS }, async () => {
  const { path, json } = workspace();
  const bot = `'${process.execPath}' '${cliPath}' bot roguelike solver`;
  const times: number[] = [];
  for (const name of Object.keys(ROGUELIKE_MAPS)) {
    await json('play', 'roguelike', bot, '--map', name, '--no-time-limit', '--out', 'a.reel');
    times.push((await openReplay(path('a.reel'))).turns[0].answers[0].micros / 1000);
  }
  times.sort((a, b) => a - b);
  console.log(
    `solver's first answer: median ${Math.round(times[times.length >> 1])} ms, slowest ${Math.round(times.at(-1))} ms, time limit ${roguelike.rules.firstAnswerMs} ms`,
  );
});
