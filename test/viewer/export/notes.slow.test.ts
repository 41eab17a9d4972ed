import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readReplay } from '../../../formats/replay/read.ts';
import { needs } from '../../support/programs.ts';
import { decode, decodeFilm, distance, renderer } from './support.ts';
import { match } from '../support.ts';

const SMALL = ['--width', '240', '--fps', '5'];
const sentences = (count: number) => 'The robots wait for the first move. '.repeat(count);

test('a wrong note names its file and line, and nothing is written', async () => {
  const { attempt, write } = renderer();
  write('notes.txt', '## 3 Fine\n\n## 400 Not there');
  expect(await attempt('a.gif', '--notes', 'notes.txt')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/notes.txt: Line 3: There is no turn 400/),
  });
});

test('a clip keeps its notes, and draws them as the notes file did', async () => {
  const { make, write, run, path } = renderer();
  write('notes.txt', '## 3-4 Heading\nSome text.\n@mark 1\n@camera unit 1\n\n## 50 Later');
  const clip = readReplay(await make('clip.reel', '--notes', 'notes.txt', '--turns', '2-4'));
  expect(clip.header.captions).toEqual([
    { from: 3, to: 4, title: 'Heading', text: 'Some text.', marks: [1], camera: { unit: 1 } },
  ]);
  await run('export', 'clip.reel', '--turn', '4', '--width', '300', '--out', 'clip.png');
  const direct = await make('a.png', '--notes', 'notes.txt', '--turn', '4', '--width', '300');
  expect(distance(await decode(path('clip.png')), await decode(direct)).mean).toBe(0);
});

test('a picture grows with its text, and says so if it may not', async () => {
  const { make, attempt, write } = renderer();
  write('short.txt', '## 3 Heading\nShort.');
  write('long.txt', `## 3 Heading\n${sentences(100)}`);
  const heightWith = async (notes: string) =>
    (await decode(await make('a.png', '--notes', notes, '--turn', '3', '--width', '400'))).height;
  expect(await heightWith('long.txt')).toBeGreaterThan((await heightWith('short.txt')) + 500);
  const { stderr } = await attempt(
    'a.png',
    '--notes',
    'long.txt',
    '--turn',
    '3',
    '--width',
    '400',
    '--height',
    '300',
  );
  expect(stderr).toMatch(/The text of turn 3 does not fit/);
});

test('a film shows a long text page by page, for as long as it takes to read at any speed', async (context) => {
  needs(context, 'ffmpeg', 'ffprobe');
  const { make, write, path } = renderer();
  write('notes.txt', `## 3 Heading\n${Array.from({ length: 100 }, (_, index) => `word${index}`).join(' ')}`);
  await make('a.gif', '--notes', 'notes.txt', '--turns', '3', '--speed', '16', ...SMALL);
  const { seconds, frames } = decodeFilm(path('a.gif'));
  expect(seconds).toBeGreaterThan((100 / 250) * 60);
  expect(frames.length).toBeGreaterThanOrEqual(4);
});

test('a list of turns lasts as long as its parts', async (context) => {
  needs(context, 'ffmpeg', 'ffprobe');
  const { make, path } = renderer();
  await make('a.gif', '--turns', '84-85,20', ...SMALL);
  expect(decodeFilm(path('a.gif')).seconds).toBeCloseTo(3 * 1.2 + 2 * 0.8, 1);
});

test('a GIF has the same bytes on any number of threads', async () => {
  const { make } = renderer();
  const flags = ['--highlights', '2', '--width', '200'];
  expect(
    (await make('a.gif', ...flags, '--jobs', '1')).equals(await make('b.gif', ...flags, '--jobs', '3')),
  ).toBe(true);
});

test.for(['gif', 'mp4', 'webm'])(
  '--max-size fits a %s, and says what it gave up',
  async (format, context) => {
    if (format !== 'gif') needs(context, 'ffmpeg');
    const { attempt, make, path } = renderer();
    const flags = ['--turns', '60-61', '--width', '320', '--fps', '15'];
    const limit = Math.round((await make(`whole.${format}`, ...flags)).length / 2000);
    const { code, stderr } = await attempt(`a.${format}`, ...flags, '--max-size', `${limit}kB`);
    expect({ code, stderr }).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/To fit in \d+ kB, it has .*(in place of|kbit)/),
    });
    expect(readFileSync(path(`a.${format}`)).length).toBeLessThanOrEqual(1000 * limit);
  },
);

test('a size that is out of reach is refused', async () => {
  const { code, stderr } = await renderer().attempt('a.gif', '--turns', '60', ...SMALL, '--max-size', '2kB');
  expect({ code, stderr }).toMatchObject({ code: 2, stderr: expect.stringMatching(/does not fit in 2 kB/) });
});

test('a page of highlights keeps its captions, and has a link preview', async () => {
  const page = String(
    await renderer().make('a.html', '--highlights', '1', '--title', 'The "final"', '--caption', '2=Mine'),
  );
  expect(page).toContain('<meta property="og:title" content="The &#34;final&#34;">');
  expect(page).toMatch(/<meta name="description" content="Clash of Bots: hunter vs author · .*wins">/);
  const { reel } = JSON.parse(/<script type="application\/json">(.*?)<\/script>/.exec(page)[1]);
  expect(readReplay(Buffer.from(reel, 'base64')).header.captions).toEqual([
    { from: 2, to: 2, title: 'Mine' },
    expect.objectContaining({ generated: expect.anything() }),
  ]);
});

test('a text of several pages shows them all, also where its turns would leave time enough', async (context) => {
  needs(context, 'ffmpeg', 'ffprobe');
  const { make, write, path } = renderer();
  write('notes.txt', `## 1-10 Heading\n${sentences(14)}`);
  await make(
    'a.gif',
    '--notes',
    'notes.txt',
    '--turns',
    '1-10',
    '--speed',
    '0.25',
    '--width',
    '200',
    '--fps',
    '1',
  );
  expect(decodeFilm(path('a.gif')).seconds).toBeGreaterThan(48 + 20);
});

test("a page's camera must be on a unit of its turns, and a clip drops the marks of those that are gone", async () => {
  const { attempt, make, write } = renderer();
  const { unit } = match.turns.flatMap(({ events }) => events).find(({ type }) => type === 'death');
  expect((await attempt('a.html', '--turns', '99', '--camera', `unit ${unit}`)).stderr).toMatch(
    /There is no unit/,
  );
  write('notes.txt', `## 1-100 All\n@mark ${unit}\n@camera unit ${unit}`);
  const clip = readReplay(await make('a.reel', '--turns', '99', '--notes', 'notes.txt'));
  expect(clip.header.captions).toEqual([{ from: 99, to: 99, title: 'All', marks: [] }]);
});

test('a letter that no font has gets a warning', async () => {
  const { attempt } = renderer();
  expect((await attempt('a.png', '--width', '200', '--title', 'Żółć \u{3134a}')).stderr).toMatch(
    /No font on this machine has "\u{3134a}"/u,
  );
});
