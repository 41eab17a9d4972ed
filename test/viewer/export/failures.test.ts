import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { exportReplay } from '../../../entries/node.ts';
import { runCli, startCli } from '../../support/cli.ts';
import { match } from '../support.ts';
import { renderer } from './support.ts';

test.each([
  ['a.bmp', [], 'End its name in .png'],
  ['a.png', ['--width', '100000'], 'from 64 to 4096'],
  ['a.gif', ['--height', '5000'], 'from 64 to 1920'],
  ['a.mp4', ['--width', '1920', '--height', '1920'], '1920 by 1080'],
  ['a.gif', ['--width', '1e9'], 'whole number'],
  ['a.gif', ['--fps', '1000'], 'from 1 to 50'],
  ['a.mp4', ['--speed', '0'], 'from 0.25 to 16'],
  ['a.gif', ['--turns', '30-10'], 'run backwards'],
  ['a.gif', ['--turns', 'ten'], 'such as 10-30'],
  ['a.reel', ['--turns', '200-300'], 'turns 1 to 100'],
  ['a.png', ['--turn', '100.5'], 'from 0 to 100'],
  ['a.gif', ['--turn', '3'], 'give --turns'],
  ['a.gif', ['--turns', '1-3', '--highlights', '2'], 'only one of them'],
  ['a.html', ['--caption', 'No turns'], '10-14='],
  ['a.html', ['--caption', '400=Too late'], 'turns 1 to 100'],
  ['a.html', ['--title', 'x'.repeat(201)], '200 characters'],
  ['none/a.png', [], 'no such file or folder'],
  ['match.reel', [], 'would overwrite'],
])('%s with %j is refused', async (out, flags, message) => {
  const { attempt, dir } = renderer();
  const { code, stderr } = await attempt(out, ...flags);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(readdirSync(dir)).toEqual(['match.reel']);
});

test('the library refuses an option that it does not know', async () => {
  const { path, dir } = renderer();
  await expect(exportReplay(match, path('a.reel'), { caption: 'Hello' })).rejects.toThrow(
    'caption in the options for reel is unknown',
  );
  expect(readdirSync(dir)).toEqual(['match.reel']);
});

test('a caption outside the chosen turns gets a warning', async () => {
  const captions = ['5-9=Early', '8-10=Partly', '21=Late'].flatMap((text) => ['--caption', text]);
  const { code, stderr } = await renderer().attempt('a.reel', '--turns', '10-20', ...captions);
  expect(code).toBe(0);
  expect(stderr.match(/\w+(?=. lies outside turns 10-20)/g)).toEqual(['Early', 'Late']);
});

test('a replay without turns, or cut short, is exported as far as it goes', async () => {
  for (const turns of [[], match.turns.slice(0, 1)]) {
    const { attempt, path } = renderer({ ...match, turns, result: null });
    const { code, stderr } = await attempt('a.gif', '--width', '100');
    expect([code, stderr]).toEqual([0, expect.stringContaining('incomplete')]);
    expect(readFileSync(path('a.gif'), 'latin1')).toMatch(/^GIF89a.*;$/s);
  }
});

/** A folder with an earlier export, and a PATH that has only this script as ffmpeg. */
function withEarlier(out: string, ffmpeg?: string) {
  const { dir, path, write } = renderer();
  write(`out/${out}`, 'earlier');
  if (ffmpeg) {
    write('bin/ffmpeg', `#!${process.execPath}\nconst fs = require('fs');\n${ffmpeg}`);
    chmodSync(path('bin/ffmpeg'), 0o755);
  }
  const args = ['export', 'match.reel', '--out', `out/${out}`, '--width', '200', '--force'];
  const expectUntouched = () => {
    expect(readdirSync(path('out'))).toEqual([out]);
    expect(readFileSync(path(`out/${out}`), 'utf8')).toBe('earlier');
  };
  return { path, args, options: { cwd: dir, env: { PATH: path('bin') } }, expectUntouched };
}

const SCRIBBLE = "fs.writeFileSync(process.argv.at(-1).replace('file:', ''), 'half a video');";
const onPosix = test.skipIf(process.platform === 'win32');

onPosix.each([
  ['is missing', undefined, 'needs ffmpeg, which is not on the PATH'],
  ['fails', `${SCRIBBLE} console.error('Unknown encoder'); process.exit(1);`, 'Unknown encoder'],
  ['leaves early', SCRIBBLE, 'stopped before the video was done'],
])('when ffmpeg %s, the earlier file stays', async (_, ffmpeg, message) => {
  const { args, options, expectUntouched } = withEarlier('a.mp4', ffmpeg);
  const { code, stderr } = await runCli(args, options);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expectUntouched();
});

onPosix('Ctrl-C stops ffmpeg, and keeps the earlier video', async () => {
  const stubborn = `if (process.argv.includes('-encoders')) process.exit(1);
    ${SCRIBBLE} process.on('SIGTERM', () => {});
    fs.writeFileSync('pid.new', String(process.pid)); fs.renameSync('pid.new', 'pid'); setTimeout(() => {}, 50_000);`;
  const { args, options, path, expectUntouched } = withEarlier('a.webm', stubborn);
  const { child, done } = startCli(args, options);
  await vi.waitUntil(() => existsSync(path('pid')), 40_000);
  child.kill('SIGINT');
  expect((await done).code).toBe(130);
  expectUntouched();
  const state = () =>
    spawnSync('ps', ['-o', 'stat=', '-p', readFileSync(path('pid'), 'utf8')]).stdout.toString();
  await expect.poll(state, { timeout: 10_000 }).toMatch(/^\s*(Z|$)/);
});

onPosix('Ctrl-C keeps the earlier GIF', async () => {
  const { args, options, path, expectUntouched } = withEarlier('a.gif');
  const { child, done } = startCli(args, options);
  const isUnderWay = () => readdirSync(path('out')).some((name) => statSync(path(`out/${name}`)).size > 2000);
  await vi.waitUntil(isUnderWay, 40_000);
  child.kill('SIGINT');
  expect((await done).code).toBe(130);
  expectUntouched();
});
