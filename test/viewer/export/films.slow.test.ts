import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { findHighlights } from '../../../engine/analysis/highlights.ts';
import { THEME_COLORS } from '../../../viewer/render/theme.ts';
import { runCli } from '../../support/cli.ts';
import { needs } from '../../support/programs.ts';
import { match, play } from '../support.ts';
import { decode, decodeFilm, distance, renderer } from './support.ts';
import { recordingOf } from '../../support/matches.ts';

vi.setConfig({ testTimeout: 120_000 });

/** One turn of 1.2 s at 10 frames a second, between rests of 0.3 s and 0.5 s. */
const ONE_TURN = '--turns 31 --fps 10 --width 320 --no-scoreboard'.split(' ');

test.for([
  { format: 'gif', codec: 'gif', theme: 'dark' },
  { format: 'gif', codec: 'gif', theme: 'light' },
  { format: 'mp4', codec: 'h264', theme: 'dark' },
  { format: 'webm', codec: 'vp8', theme: 'light' },
])('a $theme $format holds the frames of its turns', async ({ format, codec, theme }, context) => {
  needs(context, 'ffmpeg', 'ffprobe');
  const { make, path } = renderer();
  await make(`a.${format}`, ...ONE_TURN, '--theme', theme);
  const film = decodeFilm(path(`a.${format}`));
  expect(film).toMatchObject({ codec, width: 320, height: 320 });
  expect(film.seconds).toBeCloseTo(2, 1);
  const nearest: number[] = [];
  for (const turn of ['30', '30.5', '31']) {
    const png = await make('a.png', '--turn', turn, '--width', '320', '--theme', theme);
    const still = await decode(png, THEME_COLORS[theme].background);
    const distances = film.frames.map((frame) => distance(frame, still).mean);
    expect(Math.min(...distances)).toBeLessThan(format === 'gif' ? 2.5 : 4);
    nearest.push(distances.indexOf(Math.min(...distances)));
  }
  expect(nearest[0]).toBeLessThan(nearest[1]);
  expect(nearest[1]).toBeLessThan(nearest[2]);
});

test('the same input gives the same GIF, with nothing else installed', async () => {
  const { make, dir, path } = renderer();
  const flags = ['--highlights', '1', '--width', '200', '--speed', '2'];
  const first = await make('a.gif', ...flags);
  await runCli(['export', 'match.reel', '--out', 'b.gif', ...flags], { cwd: dir, env: { PATH: '' } });
  expect(readFileSync(path('b.gif')).equals(first)).toBe(true);
  expect((await decode(first)).width).toBe(200);
});

test('in a highlight, the camera starts wide and moves in', async (context) => {
  needs(context, 'ffmpeg', 'ffprobe');
  const empty = `${'. '.repeat(15)}\n`.repeat(7);
  const stage = `${empty}A . . . . . B2 A:bomb B2 . . . . . B\n${empty}turn: bomb GUARD\nturn: bomb SELFDESTRUCTION`;
  const replay = await play({ bots: ['guard', 'guard'], stage });
  const [{ from, to }] = findHighlights(recordingOf(replay), 1);
  const { make, path } = renderer(replay);
  const flags = ['--width', '240', '--no-scoreboard', '--fps', '10'];
  await make('close.gif', '--highlights', '1', ...flags);
  await make('wide.gif', '--turns', `${from}-${to}`, ...flags);
  const [close, wide] = ['close.gif', 'wide.gif'].map((name) => decodeFilm(path(name)).frames);
  const [first, last] = [0, -1].map((at) => distance(close.at(at), wide.at(at)).mean);
  // At first only the marks on the highlight's units tell the two apart.
  expect(first).toBeLessThan(3);
  expect(last).toBeGreaterThan(10);
});

test('the end of the match gets a card, which the end of a range does not', async (context) => {
  needs(context, 'ffmpeg', 'ffprobe');
  const { make, path } = renderer();
  const filmOf = async (turn: number) => {
    await make('a.gif', '--turns', String(turn), '--width', '240', '--fps', '10', '--speed', '2');
    return decodeFilm(path('a.gif'));
  };
  expect((await filmOf(match.turns.length - 1)).seconds).toBeCloseTo(1.4, 1);
  const { seconds, frames } = await filmOf(match.turns.length);
  expect(seconds).toBeCloseTo(3.4, 1);
  const still = async (...flags: string[]) =>
    decode(await make('a.png', '--width', '240', '--scoreboard', ...flags));
  expect(distance(frames.at(-1), await still()).mean).toBeLessThan(2.5);
  expect(distance(frames.at(-1), await still('--turn', '100')).mean).toBeGreaterThan(3.5);
});

test("a video's odd size is made even, with a warning", async (context) => {
  needs(context, 'ffmpeg', 'ffprobe');
  const { attempt, path } = renderer();
  const { stderr } = await attempt('-odd: name.mp4', '--turns', '1', '--speed', '8', '--width', '201');
  expect(stderr).toContain('must be even');
  const { width, height } = decodeFilm(path('-odd: name.mp4'));
  expect([width, height % 2]).toEqual([202, 0]);
});
