import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { writeReplay } from '../../formats/replay/write.ts';
import { BOTS } from '../support/bots.ts';
import { cliPath, workspace } from '../support/cli.ts';
import { played } from '../support/matches.ts';
import { needs } from '../support/programs.ts';

/** It and its two children, one in a session of its own, ignore SIGTERM and the end of their input. */
function stubborn(lastAnswer: number) {
  return `const { spawn } = require('child_process');
    const linger = "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000)";
    const children = [false, process.platform === 'linux'].map((detached) => spawn(process.execPath, ['-e', linger], { detached, stdio: 'ignore' }));
    require('fs').writeFileSync('pids', [process, ...children].map(({ pid }) => pid).join());
    process.on('SIGTERM', () => {});
    for (let turn = 1; turn <= ${lastAnswer}; turn++) {
      const count = Number(readline());
      for (let line = 0; line < 5 * count; line++) readline();
      for (let robot = 0; robot < count; robot++) print('GUARD');
    }
    readline();
    require('fs').writeFileSync('waiting', '');
    setInterval(() => {}, 1000);`;
}

async function expectAllGone(pidFile: string) {
  const pids = readFileSync(pidFile, 'utf8').split(',');
  const living = () =>
    execFileSync('ps', ['-A', '-o', 'pid=,stat='], { encoding: 'utf8' })
      .split('\n')
      .map((line) => line.trim().split(/\s+/))
      .filter(([pid, state]) => pids.includes(pid) && !state.startsWith('Z'));
  await vi.waitFor(() => expect(living()).toEqual([]), 10_000);
}

const PLAY = ['play', 'clash', 'mine.js', 'hunter', '--seed', '1', '--out', 'm.reel', '--no-time-limit'];

async function stuckOnTurn8(files = {}) {
  const space = workspace({ 'mine.js': stubborn(7), ...files });
  const started = space.start(...PLAY);
  await vi.waitFor(() => expect(existsSync(space.path('waiting'))).toBe(true), 30_000);
  return { ...space, ...started };
}

test('after a match, no bot or child of a bot is left', async (context) => {
  needs(context, 'ps');
  const { json, path } = workspace({ 'mine.js': stubborn(100) });
  expect((await json(...PLAY)).turns).toBe(100);
  await expectAllGone(path('pids'));
});

test.for(['SIGINT', 'SIGTERM', 'SIGQUIT'] as const)(
  '%s stops the bots, and saves the whole turns so far',
  async (signal, context) => {
    needs(context, 'ps');
    const { child, done, json, run, path } = await stuckOnTurn8();
    child.kill(signal);
    expect((await done).code).toBe({ SIGINT: 130, SIGQUIT: 131, SIGTERM: 143 }[signal]);
    await expectAllGone(path('pids'));
    expect(existsSync(path('m.reel.partial'))).toBe(false);
    expect(await json('inspect', 'm.reel')).toMatchObject({ turns: 7, complete: false });
    expect((await run('inspect', 'm.reel')).stdout).toContain('Incomplete');
  },
);

test('Ctrl-C leaves an earlier replay as it is, with the new turns beside it', async () => {
  const { child, done, json } = await stuckOnTurn8({ 'm.reel': writeReplay(await played()) });
  child.kill('SIGINT');
  expect((await done).stderr).toContain('are in m.reel.partial');
  expect([(await json('inspect', 'm.reel')).turns, (await json('inspect', 'm.reel.partial')).turns]).toEqual([
    100, 7,
  ]);
});

test('the partial file of a match under way opens like any replay', async () => {
  const { json, run } = await stuckOnTurn8();
  expect(await json('inspect', 'm.reel.partial')).toMatchObject({ turns: 7, complete: false });
  expect(await run('verify', 'm.reel.partial')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/incomplete.*7 recorded turns/),
  });
});

test('an error of our own ends the run at once, stops the bots and keeps the turns so far', async (context) => {
  needs(context, 'ps');
  const { run, json, path } = workspace({
    'mine.js': stubborn(100),
    'faulty.mjs': `import { clash, defineGame } from 'botreel';
      let questions = 0;
      const writeInput = (view) => { if (++questions > 4) throw new Error('a bug'); return clash.protocol.writeInput(view); };
      defineGame({ ...clash, id: 'faulty', protocol: { ...clash.protocol, writeInput } });`,
  });
  const { code, stderr } = await run('--game', 'faulty.mjs', ...PLAY.with(1, 'faulty'));
  expect([code, stderr]).toEqual([70, expect.stringContaining('a bug')]);
  await expectAllGone(path('pids'));
  expect((await json('inspect', 'm.reel.partial', '--game', 'faulty.mjs')).turns).toBe(4);
});

test('under nohup, a hang-up does not end an arena', async (context) => {
  needs(context, 'nohup');
  const gate = "const fs = require('fs'); fs.writeFileSync('waiting', ''); while (!fs.existsSync('go'));";
  const { dir, path, write } = workspace({ 'a.js': BOTS.js("'GUARD'", gate) });
  const args = ['arena', 'clash', 'a.js', 'guard', '--matches', '2', '--jobs', '1', '--no-time-limit'];
  const child = spawn('nohup', [process.execPath, cliPath, ...args], {
    cwd: dir,
    detached: true,
    stdio: 'ignore',
  });
  onTestFinished(() => void child.kill());
  await vi.waitFor(() => expect(existsSync(path('waiting'))).toBe(true), 30_000);
  const exit = once(child, 'exit');
  process.kill(-child.pid!, 'SIGHUP');
  write('go', '');
  expect(await exit).toEqual([0, null]);
});

test('closing the terminal stops the bots, and saves the whole turns so far', async (context) => {
  needs(context, 'ps', 'python3');
  const { dir, path, json } = workspace({ 'mine.js': stubborn(7) });
  const terminal = `import os, pty, sys, time
pid, terminal = pty.fork()
if pid == 0: os.execv(sys.argv[1], sys.argv[1:])
while not os.path.exists("waiting"): time.sleep(0.05)
os.close(terminal)
print(os.WTERMSIG(os.waitpid(pid, 0)[1]))`;
  const options = { cwd: dir, encoding: 'utf8', timeout: 50_000 } as const;
  expect(execFileSync('python3', ['-c', terminal, process.execPath, cliPath, ...PLAY], options)).toBe('1\n');
  await expectAllGone(path('pids'));
  expect(await json('inspect', 'm.reel')).toMatchObject({ turns: 7, complete: false });
});
