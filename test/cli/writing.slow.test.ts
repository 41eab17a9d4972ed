// Every command that writes, against a file in the way, a full disk and a kill.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeReplay } from '../../formats/replay/write.ts';
import { cliPath, quickStartEnv, workspace } from '../support/cli.ts';
import { played } from '../support/matches.ts';
import { needs } from '../support/programs.ts';
import { root } from '../support/reference.ts';

const FILES = { 'm.reel': writeReplay(await played({ rules: { turns: 6 } })) };
const FILM = '--turns 1-1 --width 100 --no-scoreboard';
const ARENA = 'arena clash hunter random --matches 2 --seed 1 --set turns=6';

/** Each writes into `out/`, where it is run. The second word of a row is a file that it writes. */
const COMMANDS = [
  'a.reel play clash hunter random --seed 2 --set turns=6 --no-timings --out a.reel',
  'a.reel fork ../m.reel guard guard --turn 2 --no-timings --out a.reel',
  'a.reel import ../m.reel --out a.reel',
  'a.reel referee clash -p1 guard -p2 guard -seed 1 --set turns=6 --out a.reel',
  'log.json referee clash -p1 guard -p2 guard -seed 1 --set turns=6 -l log.json',
  ...['reel', 'jsonl', 'html'].map((format) => `a.${format} export ../m.reel --out a.${format}`),
  'a.png export ../m.reel --width 100 --out a.png',
  ...['gif', 'mp4', 'webm'].map((format) => `a.${format} export ../m.reel ${FILM} --out a.${format}`),
  `a.js bundle ${root}samples/light-cycles/game.ts --out a.js`,
  'a.case case ../m.reel --turn 1 --unit 0 --avoid GUARD --out a.case',
  'a.txt map generate --seed 1 --difficulty easy --out a.txt',
  'a.json map convert duel --out a.json',
  'bot.py init clash --language python',
  'site/index.html publish ../m.reel --out site',
  `run/report.html ${ARENA} --dir run`,
].map((row) => ({ file: row.split(' ')[0], command: row.slice(row.indexOf(' ') + 1) }));

/** Stands in for a power cut: the process dies at its first attempt to put a file in place. */
const KILL = `const fs = require('fs');
  fs.renameSync = () => process.kill(process.pid, 'SIGKILL');
  require('module').syncBuiltinESMExports();`;

/** As on Windows, while a virus scanner has the file open. */
const HOLD = `const fs = require('fs'), { renameSync } = fs;
  let failures = Number(process.env.FAILURES);
  fs.renameSync = (...args) => {
    if (failures-- > 0) throw Object.assign(new Error('held'), { code: 'EBUSY', syscall: 'rename' });
    renameSync(...args);
  };
  require('module').syncBuiltinESMExports();`;

function setUp(command: string) {
  const space = workspace({ ...FILES, 'kill.cjs': KILL, 'hold.cjs': HOLD });
  mkdirSync(space.path('out'));
  const run = (flags = '', preload?: string, env = {}) =>
    spawnSync(
      process.execPath,
      [...(preload ? ['-r', space.path(preload)] : []), cliPath, ...`${command} ${flags}`.trim().split(' ')],
      { cwd: space.path('out'), encoding: 'utf8', env: { ...quickStartEnv(), ...env } },
    );
  return { ...space, run };
}

function contents(folder: string) {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(folder, name), 'latin1')]));
}

describe.for(COMMANDS)('$command', ({ file, command }) => {
  test('writes over its own file or an empty one, keeps one that was edited, and survives a kill', (context) => {
    if (/mp4|webm/.test(file)) needs(context, 'ffmpeg');
    const { run, write, path } = setUp(command);
    const read = () => readFileSync(path(`out/${file}`), 'latin1');
    expect([run().status, run().status]).toEqual([0, 0]);
    const own = read();
    expect(run('', 'kill.cjs').signal).toBe('SIGKILL');
    expect(read()).toBe(own);
    expect(run().status).toBe(0);

    const edited = `My own words.\n${own}`;
    write(`out/${file}`, Buffer.from(edited, 'latin1'));
    const attempt = run();
    if (command === `${ARENA} --dir run`) {
      expect(readFileSync(path('out/run/report.1.html'), 'latin1')).toBe(edited);
    } else {
      expect([attempt.status, attempt.stderr]).toEqual([2, expect.stringContaining('--force')]);
      expect(read()).toBe(edited);
      expect(run('--force').status).toBe(0);
    }
    expect(read()).not.toContain('My own words');
    write(`out/${file}`, '');
    expect([run().status, read().length > 0]).toEqual([0, true]);
  });

  test('on a full disk it fails and keeps every file, and with room again it runs', (context) => {
    needs(context, 'bwrap', ...(/mp4|webm/.test(file) ? ['ffmpeg'] : []));
    const { run, path, dir } = setUp(command);
    expect(run().status).toBe(0);
    cpSync(path('out'), path('before'), { recursive: true });
    const botreel = `"${process.execPath}" "${cliPath}" ${command}`;
    const script = `cp -a ../before/. . && cat /dev/zero > filler
      ${botreel} 2> ../stderr; echo $? > ../codes
      rm filler; cp -a . ../after
      ${botreel}; echo $? >> ../codes`;
    const disk = ['--size', '8000000', '--tmpfs', path('out'), '--chdir', path('out')];
    spawnSync('bwrap', ['--dev-bind', '/', '/', ...disk, 'sh', '-c', script], {
      cwd: dir,
      env: quickStartEnv(),
    });
    expect(readFileSync(path('codes'), 'utf8')).toBe('2\n0\n');
    expect(readFileSync(path('stderr'), 'utf8')).toMatch(/disk is full|No space left/);
    expect(contents(path('after'))).toEqual(contents(path('before')));
  });
});

test('a file that is held for a moment is tried again, and one that stays held does not cost the export', () => {
  const { run, path } = setUp('export ../m.reel --width 100 --out a.png');
  expect(run('', 'hold.cjs', { FAILURES: '2' }).status).toBe(0);
  const { status, stderr } = run('', 'hold.cjs', { FAILURES: '99' });
  expect(status).toBe(2);
  expect(readFileSync(path(`out/${/kept as .*?([^/]+)\.\n/.exec(stderr)![1]}`))).toEqual(
    readFileSync(path('out/a.png')),
  );
});

test('an empty lock, or the remains of one, keeps nobody out', () => {
  const { run, write } = setUp(`${ARENA} --dir run`);
  write('out/run/arena.lock', '');
  write('out/run/arena.lock.replacing', '');
  expect(run().status).toBe(0);
});

test('a longer arena deletes only the replays that it wrote, unchanged, and keeps an edited table', async () => {
  const { json, run, write, path } = workspace();
  const arena = (matches: string) =>
    json(
      ...'arena clash random r=random:seed=2 --seed 1 --set turns=30 --dir run --matches'.split(' '),
      matches,
    );
  const [noted, ...plain] = (await arena('8')).worstLosses.map(({ replay }) => `run/${replay}`).reverse();
  expect((await run('export', noted, '--caption', '1=Mine', '--out', noted, '--force')).code).toBe(0);
  write('run/results.csv', 'My sums');
  const worst = (await arena('600')).worstLosses.map(({ replay }) => `run/${replay}`);
  expect(worst).not.toContain(noted);
  expect([noted, ...plain].filter((file) => existsSync(path(file)) && !worst.includes(file))).toEqual([
    noted,
  ]);
  expect(readFileSync(path('run/results.1.csv'), 'utf8')).toBe('My sums');
});
