import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { startCli, workspace } from '../support/cli.ts';
import { needs } from '../support/programs.ts';

const REPORT_USAGE = `import { writeFileSync } from 'node:fs';
process.on('exit', () => writeFileSync('usage.json', JSON.stringify(process.resourceUsage())));`;

/** Of the processes that this one started, in kilobytes. */
function childrenMemory(parent: number) {
  return execFileSync('ps', ['-A', '-o', 'ppid=,rss='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number))
    .reduce((sum, [ppid, rss]) => sum + (ppid === parent ? rss : 0), 0);
}

/** Plays a match and exports it. The memory is our peak plus that of ffmpeg; the CPU time is ours alone. */
async function measure(match: string, out: string, flags: string) {
  const { dir, path, run } = workspace({ 'usage.mjs': REPORT_USAGE });
  await run('play', ...match.split(' '), '--out', 'match.reel');
  const env = { NODE_OPTIONS: `--import ${pathToFileURL(path('usage.mjs')).href}` };
  const start = performance.now();
  const { child, done } = startCli(['export', 'match.reel', '--out', out, ...flags.split(' ')], {
    cwd: dir,
    env,
  });
  let ffmpeg = 0;
  const watch = setInterval(() => (ffmpeg = Math.max(ffmpeg, childrenMemory(child.pid))), 1000);
  const { code, stderr } = await done.finally(() => clearInterval(watch));
  const seconds = (performance.now() - start) / 1000;
  expect(code, stderr).toBe(0);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(readFileSync(path('usage.json'), 'utf8'));
  const probe = ['-v', 'error', '-show_entries', 'format=duration', '-of', 'csv=p=0', path(out)];
  const figures = {
    lasts: Number(execFileSync('ffprobe', probe)),
    megabytes: statSync(path(out)).size / 1e6,
    seconds,
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    memoryMegabytes: ((maxRSS + ffmpeg) * 1024) / 1e6,
  };
  const text = Object.entries(figures).map(([name, value]) => `${name} ${value.toFixed(2)}`);
  console.log(`${match} to ${out} ${flags}: ${text.join(', ')}`);
}

test.for([
  ['clash tactician author --seed 4', '--highlights 2 --speed 0.86'],
  ['clash tactician hunter --seed 3', '--highlights 2 --speed 0.86'],
  ['roguelike pathfinder --map fortress', '--highlights 2 --speed 1.15'],
  ['clash tactician author --seed 4', '--turns 60-80'],
  ['clash tactician author --seed 4', '--turns 60-80 --jobs 1'],
])('a GIF of 720 px: %s %s', async ([match, flags], context) => {
  needs(context, 'ffprobe');
  await measure(match, 'best.gif', flags);
});

test.for([
  ['clash tactician author --seed 4 --set turns=1000', 'long.gif', '--speed 16'],
  ['clash tactician author --seed 4', 'match.mp4', '--speed 4'],
  ['clash tactician author --seed 4', 'large.mp4', '--highlights 3 --speed 2 --width 1920'],
  ['roguelike pathfinder --map fortress', 'large.webm', '--highlights 3 --speed 4 --width 1920'],
])('memory: %s to %s', async ([match, out, flags], context) => {
  needs(context, 'ffmpeg', 'ffprobe');
  await measure(match, out, flags);
});
