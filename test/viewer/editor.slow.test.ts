import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readReplay } from '../../formats/replay/read.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { addressOf, useBrowser } from '../support/browser.ts';
import { workspace } from '../support/cli.ts';
import { decode, distance } from './export/support.ts';
import { match, play, playerOn } from './support.ts';

const open = useBrowser();

async function viewing(...flags: string[]) {
  const place = workspace({ 'match.reel': writeReplay(match) });
  const server = place.start('view', 'match.reel', '--no-open', ...flags);
  return { ...place, server, url: await addressOf(server) };
}

async function downloaded(page, act: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent('download', { timeout: 50_000 }), act()]);
  return readFileSync(await download.path());
}

test(
  'notes are written, survive a reload, are saved, and are exported as the command would',
  { timeout: 120_000 },
  async () => {
    const { url, path, run, write } = await viewing('--notes', 'notes.txt');
    const page = await open(`${url}#turn=30`, { viewport: { width: 1280, height: 900 } });
    const player = playerOn(page);
    const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
    await page.getByLabel('Title').fill('The final');
    await press('New note on turn 30');
    await expect.poll(() => page.locator(':focus').getAttribute('name')).toBe('Heading');
    await page.keyboard.type('The trap');
    await player.run((element) => element.seek(31));
    await press('End here');
    await page.getByLabel('Text', { exact: true }).fill('No way out.');
    const pixelOf = async (x: number, y: number) => {
      const box = await player.board.boundingBox();
      const { cell, left, top } = await player.run((element) => element.screen.projection.layout);
      return [box.x + left + (x + 0.5) * cell, box.y + top + (y + 0.5) * cell] as const;
    };
    await expect.poll(() => player.part('note').innerText()).toContain('No way out.');
    await press('Arrow');
    await page.mouse.move(...(await pixelOf(3, 4)));
    await page.mouse.down();
    await page.mouse.move(...(await pixelOf(6, 4)), { steps: 5 });
    await page.mouse.up();
    await press('Mark');
    const [robot] = await player.run((element) => element.state.recording.boardAt(31).units);
    await page.mouse.click(...(await pixelOf(robot.x, robot.y)));
    await player.element.press('z');
    await press('Camera: this view');

    await page.reload();
    const expected = new RegExp(
      `^# The final\n\n## 30-31 The trap\nNo way out.\n@camera [\\d. ]+\n@mark ${robot.id}\n@arrow 3 4 6 4 yellow\n$`,
    );
    await page.getByRole('button', { name: /The trap/ }).click();
    await expect.poll(() => readFileSync(path('notes.txt'), 'utf8')).toMatch(expected);

    await page.getByLabel('Format').selectOption('Replay clip');
    const clip = readReplay(await downloaded(page, () => press('Export')));
    expect(clip.header).toMatchObject({
      title: 'The final',
      captions: [{ text: 'No way out.', marks: [robot.id] }],
    });
    await page.getByLabel('Format').selectOption('GIF');
    const gif = await downloaded(page, () => press('Export'));
    await run('export', 'match.reel', '--notes', 'notes.txt', '--turns', '30-31', '--out', 'a.gif');
    expect(gif.equals(readFileSync(path('a.gif')))).toBe(true);
    expect(page.problems).toEqual([]);

    write('notes.txt', '## 5 From another editor');
    await page.getByRole('button', { name: /From another editor/ }).waitFor();
  },
);

test('a reviewed decision becomes a note, and the picture keeps what the debugger draws', async () => {
  const { url } = await viewing();
  const page = await open(`${url}#turn=30&phase=start`, { viewport: { width: 1280, height: 900 } });
  const player = playerOn(page);
  // The review adds shapes of its own when it is done.
  await player.element.getByRole('tab', { name: /Review/ }).click();
  await player.element.locator('.ranked .row').first().waitFor({ timeout: 50_000 });
  await expect.poll(async () => (await player.shapes('arrow')).length).toBeGreaterThan(0);
  const picture = await decode(
    await downloaded(page, () => player.button('Save this frame as a picture').click()),
  );
  const shown = await player.board.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  expect(distance(picture, await decode(shown, '#0b1020')).far).toBe(0);
  await player.element.press('a');
  expect(await player.shapes('arrow')).toEqual([]);
  const without = await decode(await downloaded(page, () => player.element.press('s')));
  expect(distance(without, picture).far).toBeGreaterThan(0.001);
  await player.element.press('a');

  await player.element.locator('.ranked .row').first().click({ timeout: 50_000 });
  const better = async () =>
    (await player.run(({ screen }) => screen.shapes)).filter(({ color }) => color === '#3ddc84');
  const inDebugger = await better();
  expect(inDebugger).not.toEqual([]);
  await player.button('Make a note').first().click();
  await page.getByLabel('Heading').waitFor();
  await expect.poll(better).toEqual(inDebugger);
  expect(await page.getByLabel('Heading').inputValue()).toMatch(/ by robot \d+$/);
  await expect.poll(() => player.part('note').innerText()).toMatch(/by robot \d+\s+\S/);
});

test('the server works only for its own page, and on no file but the one that was named', async () => {
  const { url, path } = await viewing('--notes', 'notes.txt');
  const post = (route: string, origin: string, fields: Record<string, string | Blob>) => {
    const body = new FormData();
    for (const [name, value] of Object.entries(fields)) body.set(name, value);
    return fetch(url + route, { method: 'POST', body, headers: { Origin: origin } });
  };
  const own = url.slice(0, -1);
  expect((await post('notes', 'https://example.org', { text: 'x', base: '' })).status).toBe(403);
  expect(() => readFileSync(path('notes.txt'))).toThrow(/ENOENT/);
  const replay = new Blob([writeReplay(match)]);
  const news = async (format: string, options: object) =>
    (await post('export', own, { replay, format, options: JSON.stringify(options) })).json();
  expect(await news('../a.reel', {})).toEqual({ error: 'The request needs a replay and a format.' });
  expect(await news('reel', { gameFile: 'missing.js' })).toHaveProperty('file');
});

async function writeNote(page, heading: string, saved: string | RegExp) {
  await page.getByRole('button', { name: /^New note/ }).click();
  await page.getByLabel('Heading').fill(heading);
  await page.getByText(saved).waitFor();
}

const listed = (page) => page.locator('botreel-editor .notes button').allInnerTexts();

test('without a file, notes outlast a restart and a new match, and each file has its own', async () => {
  const { url, server, start, write } = await viewing();
  const page = await open(url);
  await page.getByRole('button', { name: 'Notes', exact: true }).click();
  await writeNote(page, 'Mine', 'Kept as a draft');
  write('match.reel', writeReplay(await play({ seed: 2, rules: { turns: 9 } })));
  await expect.poll(() => playerOn(page).run(({ turnCount }) => turnCount)).toBe(9);
  await expect.poll(() => listed(page)).toEqual(['1Mine']);
  server.child.kill('SIGINT');
  await server.done;
  await writeNote(page, 'Offline', 'Not saved');
  page.on('dialog', (dialog) => dialog.accept());

  const again = async (...flags: string[]) => {
    const started = start('view', 'match.reel', '--no-open', ...flags);
    const tab = await page.context().newPage();
    await tab.goto(await addressOf(started));
    if (!flags.includes('--notes')) await tab.getByRole('button', { name: 'Notes', exact: true }).click();
    await tab.getByText(/Kept as|saved to/).waitFor();
    await tab.waitForResponse('**/notes?*');
    const notes = await listed(tab);
    started.child.kill();
    await Promise.all([started.done, tab.close()]);
    return notes;
  };
  await page.close();
  const { port } = new URL(url);
  expect(await again()).toEqual(['1Mine']);
  expect(await again('--port', port, '--notes', 'b.txt')).toEqual([]);
  expect(await again('--port', port)).toEqual(['1Mine', '1Offline']);
});

test('words that a text editor overwrites while view is stopped come back, beside a note that does not fit', async () => {
  const { url, server, start, write, path } = await viewing('--notes', 'notes.txt');
  const page = await open(url);
  await page.getByText('Edits will be saved to notes.txt').waitFor();
  await writeNote(page, 'Mine', /^Saved to/);
  await page.getByRole('button', { name: 'Label', exact: true }).click();
  await playerOn(page).board.click();
  await page.getByText('Type the label first').waitFor();
  server.child.kill('SIGINT');
  await server.done;
  write('notes.txt', '## 500 Theirs');
  const again = start('view', 'match.reel', '--no-open', '--notes', 'notes.txt');
  await page.goto(await addressOf(again));
  expect(again.output.stderr).toContain('There is no turn 500');
  expect(await page.locator('.lost pre').innerText()).toBe('## 1 Mine');
  await page.getByRole('button', { name: 'Bring them back' }).click();
  await expect.poll(() => readFileSync(path('notes.txt'), 'utf8')).toBe('## 1 Mine\n\n## 500 Theirs\n');
  expect(await page.locator('.lost').count()).toBe(0);

  const colors = await page
    .locator('.notes button')
    .evaluateAll((all) => all.map((one) => getComputedStyle(one).color));
  expect(colors[1]).not.toBe(colors[0]);
  await page.setViewportSize({ width: 380, height: 700 });
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await page.getByText('Mend the note on turn 500').waitFor();
  const [panel, status] = await Promise.all(
    [page.locator('botreel-editor'), page.getByText('Saved to')].map((part) => part.boundingBox()),
  );
  expect(status.y).toBeGreaterThanOrEqual(panel.y);
});

test('a dropped notes file and the drafts of an earlier release are added', async () => {
  const { url, path } = await viewing('--notes', 'notes.txt');
  const page = await open(`${url}icon.svg`);
  const draft = (title: string, base: string) =>
    JSON.stringify({ notes: { notes: [{ from: 4, to: 4, title }] }, current: 0, base, isSaved: false });
  await page.evaluate((entries) => void Object.assign(localStorage, entries), {
    [`notes ${match.result.digest} match.reel`]: draft('For this file', ''),
    'notes 0123 match.reel': draft('For another match', '\n'),
  });
  await page.goto(url);
  page.problems.length = 0;
  await expect.poll(() => listed(page)).toEqual(['4For this file']);
  await page.getByRole('button', { name: 'Add its notes' }).click();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['## 7 Dropped'], 'notes.txt'));
    return transfer;
  });
  await page.dispatchEvent('body', 'drop', { dataTransfer });
  await expect
    .poll(() => readFileSync(path('notes.txt'), 'utf8'))
    .toBe('## 4 For this file\n\n## 4 For another match\n\n## 7 Dropped\n');
  expect(page.problems).toEqual([]);
});
