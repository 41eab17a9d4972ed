import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { writeReplay } from '../../formats/replay/write.ts';
import { useBrowser } from '../support/browser.ts';
import { embed, match, playerOn } from './support.ts';

const open = useBrowser();
const plain = gunzipSync(writeReplay(match));

function withImpossibleEvent(turn: number) {
  const copy = structuredClone(match);
  copy.turns[turn - 1].events.push({ type: 'death', phase: 3, unit: 9999, by: 1, cause: 'attack' });
  return writeReplay(copy);
}

function ofNewerFormat() {
  const bytes = Buffer.from(plain);
  bytes[bytes.indexOf('version') + 'version'.length] = 99;
  return bytes;
}

test.each([
  ['a damaged event', () => withImpossibleEvent(37), /damaged at turn 37/],
  ['a newer format', ofNewerFormat, /newer format/],
  ['a page in place of a replay', () => '<!doctype html>', /not a botreel replay/],
  [
    'an unknown game',
    () => writeReplay({ ...match, header: { ...match.header, game: 'chess' } }),
    /no game "chess"/,
  ],
  ['a missing file', () => undefined, /Cannot fetch bad\.reel.*404/],
])('%s gives a visible error, and a good replay still loads after it', async (_, content, message) => {
  const bad = content();
  const page = await open(await embed('<botreel-player></botreel-player>', bad ? { 'bad.reel': bad } : {}));
  const player = playerOn(page);
  const told = await player.run(
    (element) =>
      new Promise((resolve) => {
        element.addEventListener('error', ({ detail }: CustomEvent) => resolve(detail.message));
        element.src = 'bad.reel';
        element.play();
      }),
  );
  expect(told).toMatch(message);
  expect(await player.element.getByRole('alert').innerText()).toMatch(message);
  expect(await player.run((element) => [(element.play(), element.playing), element.turnCount])).toEqual([
    false,
    0,
  ]);
  expect(await player.board.isVisible()).toBe(false);

  await player.run((element) => (element.src = 'match.reel'));
  expect(await player.run((element) => [element.error, element.turnCount])).toEqual([null, 100]);
  expect(await player.board.isVisible()).toBe(true);
});

test('a replay that was cut short plays as far as it goes, and says so', async () => {
  const files = { 'cut.reel': plain.subarray(0, plain.length >> 1) };
  const player = playerOn(await open(await embed('<botreel-player src="cut.reel"></botreel-player>', files)));
  const turns = await player.run((element) => element.turnCount);
  expect(turns).toBeLessThan(100);
  expect(await player.part('caption').textContent()).toContain(
    `Incomplete replay: it stops after turn ${turns}`,
  );
  await player.run((element) => element.seek(100));
  expect(await player.part('ending').textContent()).toContain('Incomplete replay');
});

test('a scene whose panel throws gives a visible error, and the clock stops', async () => {
  const page = await open(await embed('<botreel-player></botreel-player>'));
  const player = playerOn(page);
  await player.run((element) => {
    const panelRows = (_: unknown, position: number) => {
      if (position > 2) throw new Error('No rows today');
      return [];
    };
    const scene = { turnSeconds: 0.1, drawTurn() {}, panelRows };
    globalThis[Symbol.for('botreel.scenes')] = new Map([['clash', scene]]);
    element.src = 'match.reel';
    element.play();
  });
  expect(await player.element.getByRole('alert').innerText()).toContain('No rows today');
  expect(await player.run((element) => element.playing)).toBe(false);
  expect(page.problems).toEqual([]);
});
