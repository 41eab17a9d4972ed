import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { serveSite, useBrowser } from '../../support/browser.ts';
import { runCli } from '../../support/cli.ts';
import { needs } from '../../support/programs.ts';
import { decode, renderer } from './support.ts';

const open = useBrowser();
const SHORT = '--turns 31 --fps 2 --width 1200 --no-scoreboard'.split(' ');

test.for([
  ['mp4', 'bt709'],
  ['webm', 'smpte170m'],
])('the colours of %s are tagged as %s', async ([format, matrix], context) => {
  needs(context, 'ffmpeg', 'ffprobe');
  const { make, path } = renderer();
  await make(`a.${format}`, ...SHORT);
  const flags = '-v error -show_entries stream=color_space,color_primaries,color_transfer -of json'.split(
    ' ',
  );
  expect(
    JSON.parse(execFileSync('ffprobe', [...flags, path(`a.${format}`)]).toString()).streams,
  ).toMatchObject([{ color_space: matrix, color_primaries: 'bt709', color_transfer: 'iec61966-2-1' }]);
});

test("a browser plays a webm in the viewer's orange", async (context) => {
  needs(context, 'ffmpeg');
  const { make } = renderer();
  const still = await decode(await make('a.png', '--turn', '30', '--width', '1200'));
  const files = { 'a.webm': await make('a.webm', ...SHORT), 'index.html': '<video src="a.webm"></video>' };
  const page = await open(await serveSite(files), { viewport: { width: 1300, height: 1300 } });
  await page.waitForFunction(() => document.querySelector('video')!.readyState >= 2);
  const shown = await decode(await page.locator('video').screenshot());

  const { data } = still;
  const isOrange = (at: number) => data[at] > 220 && data[at + 2] < 120 && data[at + 3] === 255;
  // Video blurs the colours of edges.
  const around = [0, -8, 8, -8 * still.width, 8 * still.width];
  const orange = [...Array(data.length / 4).keys()]
    .map((pixel) => 4 * pixel)
    .filter((at) => around.every((step) => isOrange(at + step)));
  expect(orange.length).toBeGreaterThan(100);
  const mean = (picture: typeof still, channel: number) =>
    orange.reduce((sum, at) => sum + picture.data[at + channel], 0) / orange.length;
  for (const channel of [0, 1, 2])
    expect(Math.abs(mean(still, channel) - mean(shown, channel))).toBeLessThan(2);
});

/** Exports an mp4 with a stand-in for ffmpeg, which has only these encoders and writes its arguments as the video. */
async function exportWith(encoders: string[]) {
  const { dir, path, write } = renderer();
  write(
    'bin/ffmpeg',
    `#!${process.execPath}
    const [encoders, args] = [${JSON.stringify(encoders)}, process.argv.slice(2)];
    if (args.includes('-encoders')) console.log(encoders.map((name) => ' V....D ' + name + '  H.264').join('\\n'));
    else if (args.includes('framecrc')) console.log('0,\\n'.repeat(1000));
    else if (encoders.includes(args[args.indexOf('-c:v') + 1])) {
      require('fs').writeFileSync(args.at(-1).replace('file:', ''), args.join(' '));
      process.stdin.resume();
    } else {
      console.error("Unrecognized option 'x264-params'.");
      process.exit(8);
    }`,
  );
  chmodSync(path('bin/ffmpeg'), 0o755);
  const args = ['export', 'match.reel', '--out', 'a.mp4', ...SHORT];
  return { ...(await runCli(args, { cwd: dir, env: { PATH: path('bin') } })), file: path('a.mp4') };
}

test.skipIf(process.platform === 'win32')(
  'without libx264 it takes OpenH264, or says what is missing',
  async () => {
    const { code, file } = await exportWith(['mpeg4', 'libopenh264']);
    expect([code, readFileSync(file, 'utf8')]).toEqual([0, expect.not.stringContaining('x264')]);
    // ffmpeg 4.2 tags a video only by these flags.
    expect(readFileSync(file, 'utf8')).toContain('-color_range tv -colorspace bt709 -color_primaries bt709');
    expect(await exportWith(['mpeg4'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('must be built with libx264 or libopenh264'),
    });
  },
);
