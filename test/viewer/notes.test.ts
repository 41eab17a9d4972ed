import { expect, test } from 'vitest';
import { roguelike } from '../../engine/games/roguelike/game.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { useBrowser } from '../support/browser.ts';
import { decode, distance, renderer } from './export/support.ts';
import { embed, play, playerOn, playToEnd } from './support.ts';

const open = useBrowser();
const NOTES = `# The final

## 3-4 The <b>trap</b> closes
Robot 1 has nowhere to go.
@camera 11 -3 8 8
@arrow 13 1 16 1 red
@cell 0 14
@pause
`;

async function playerWith(attributes: string, inside = '', files = {}, options = {}) {
  const body = `<botreel-player src="match.reel" ${attributes}>${inside}</botreel-player>${'<p>Text</p>'.repeat(60)}`;
  const page = await open(await embed(body, { 'notes.txt': NOTES, ...files }), options);
  const player = playerOn(page);
  await player.run(() => undefined);
  const view = () => player.run((element) => element.screen.projection.picture.camera ?? null);
  return { page, player, view };
}

test('a note is shown as text, waits for the reader, and looks as it does in an export', async () => {
  const { page, player } = await playerWith('notes="notes.txt" speed="8" theme="dark"');
  const paused = (element) =>
    new Promise((resolve) => {
      element.addEventListener('pause', () => resolve(element.turn));
      element.play();
    });
  expect(await player.run(paused)).toBeCloseTo(2, 3);
  expect(await player.part('note').innerText()).toMatch(
    /^The <b>trap<\/b> closes\s+Robot 1 has nowhere to go\.$/,
  );

  await player.run((element) => element.seek(3));
  await expect
    .poll(() => player.run((element) => element.screen.projection.picture.camera.width))
    .toBeCloseTo(8);
  const shown = await decode(
    await player.board.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL()),
    'black',
  );
  const { make, write } = renderer();
  write('notes.txt', NOTES);
  const size = ['--width', `${shown.width}`, '--height', `${shown.height}`];
  const exported = await make('a.png', '--notes', 'notes.txt', '--turn', '3', '--no-scoreboard', ...size);
  expect(distance(shown, await decode(exported, 'black')).far).toBeLessThan(0.005);
  expect(page.problems).toEqual([]);
});

const escaped = NOTES.replaceAll('<', '&lt;');
test.for([
  ['a code block', `<div><button>Copy</button><pre><code>${escaped}</code></pre></div>`],
  ['lines that end in br', `<pre><code>${escaped.replace(/(.*)\n/g, '<span>$1<br></span>')}</code></pre>`],
  [
    'a div for each line',
    `<pre><code>${escaped.replace(/(.*)\n/g, '<div><div>$1</div></div>')}</code></pre>`,
  ],
  ['a script', `<script type="text/plain">${NOTES}</script>`],
  ['bare text', escaped],
  ['a fence that was left alone', `\n\`\`\`text\n${escaped}\`\`\`\n`],
])('notes inside the element are read from %s', async ([, inside]) => {
  const { player } = await playerWith('turns="3-4"', inside);
  expect(await player.part('note').innerText()).toContain('Robot 1 has nowhere to go.');
  expect(await player.part('caption').innerText()).toBe('The final');
});

test('a wrong note is an error with its line, and mended notes bring the player back', async () => {
  const { player } = await playerWith('notes="bad.txt"', '', { 'bad.txt': '## 3 Hello\n@mark 999' });
  expect(await player.run((element) => element.error)).toMatch(/^bad.txt: Line 2: There is no unit 999/);
  await player.run((element) => element.setAttribute('notes', 'notes.txt'));
  await expect.poll(() => player.part('caption').innerText()).toBe('The final');
});

test('a list of turns plays and steps over what lies between', async () => {
  const { player } = await playerWith('turns="20-21,84" speed="16"');
  await player.run((element) => {
    window.seen = [];
    element.addEventListener('turnchange', () => window.seen.push(element.turn));
  });
  expect(await player.run(playToEnd)).toBe(84);
  expect(await player.run(() => window.seen.filter((turn) => turn > 21 && turn < 83))).toEqual([]);
  expect(await player.run((element) => (element.step(-1), element.step(-1), element.turn))).toBe(21);
});

test('the wheel scrolls the page, and with Ctrl it zooms; a drag and the keys pan', async () => {
  const { page, player, view } = await playerWith('');
  await player.board.hover();
  await page.mouse.wheel(0, 40);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  expect(await view()).toBeNull();
  await page.keyboard.down('Control');
  for (let notch = 0; notch < 3; notch++) await page.mouse.wheel(0, -100);
  await page.keyboard.up('Control');
  await expect.poll(async () => (await view())?.width).toBeLessThan(9);

  const before = await view();
  const box = await player.board.boundingBox();
  await page.mouse.move(box.x + 200, box.y + 200);
  await page.mouse.down();
  await page.mouse.move(box.x + 100, box.y + 200, { steps: 4 });
  await page.mouse.up();
  expect((await view()).x - before.x).toBeCloseTo((100 / box.width) * before.width, 1);
  expect(await player.run((element) => element.selected)).toBeNull();
  await page.keyboard.press('Shift+S');
  expect((await view()).y - before.y).toBeCloseTo(before.height / 6, 1);
  await page.keyboard.press('0');
  expect(await view()).toBeNull();
});

test('a click across the edge selects the robot that is seen there', async () => {
  const { player } = await playerWith('turn="40"');
  const robot = await player.run((element) =>
    element.state.recording.boardAt(40).units.find(({ x }) => x >= 12),
  );
  await player.run((element, y) => element.setAttribute('camera', `-3 ${y - 4} 9 9`), robot.y);
  await expect.poll(() => player.run((element) => element.screen.projection.tiles.length)).toBeGreaterThan(1);
  const { width, height } = await player.board.boundingBox();
  await player.board.click({ position: { x: ((robot.x - 11.5) / 9) * width, y: height / 2 } });
  expect(await player.run((element) => element.selected)).toBe(robot.id);
});

test('on a phone the hero is large, and two fingers zoom', async () => {
  const files = { 'match.reel': writeReplay(await play({ game: roguelike, bots: ['walker'] })) };
  const { page, player, view } = await playerWith('', '', files, {
    viewport: { width: 375, height: 700 },
    hasTouch: true,
  });
  await expect
    .poll(() => player.run((element) => element.screen.projection.layout.cell / devicePixelRatio))
    .toBeGreaterThan(25);
  const before = await view();
  const { x, y, width, height } = await player.board.boundingBox();
  const touch = await page.context().newCDPSession(page);
  const fingers = (spread: number) =>
    [-1, 1].map((side, id) => ({ id, x: x + width / 2 + side * spread, y: y + height / 2 }));
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: fingers(40) });
  for (const spread of [50, 60, 70, 80])
    await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: fingers(spread) });
  await expect.poll(async () => (await view()).width / before.width).toBeCloseTo(0.5, 1);
});

test('a text that is too long for the panel scrolls while it is read', async () => {
  const files = { 'notes.txt': `## 3 Long\n${'A few words.\n\n'.repeat(30)}` };
  const { player } = await playerWith('notes="notes.txt" turns="3" autoplay no-controls', '', files);
  await expect.poll(() => player.part('note').evaluate((panel) => panel.scrollTop)).toBeGreaterThan(5);
});

test('the scrubber gives skipped turns the room of one', async () => {
  const { player } = await playerWith('turns="20-21,84"');
  await player.element.getByRole('slider').fill('22.5');
  expect(await player.turn()).toBe(83.5);
});
