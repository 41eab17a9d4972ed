import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { killTree, startProgram } from '../../engine/node/bots/processes.ts';
import { resultsIn } from '../support/arena.ts';
import { BOTS, botSpace } from '../support/bots.ts';
import { needs } from '../support/programs.ts';

const SECRET = 'GUARD rival-secret';
const RIVAL = { 'entries/rival/bot.py': BOTS.py('"GUARD"'), 'entries/rival/plan.txt': SECRET };
const QUICK = ['--matches', '2', '--jobs', '1', '--seed', '5', '--set', 'turns=2', '--time-scale', '40'];

function tournament(context, files, ...programs: string[]) {
  needs(context, 'bwrap', 'python3', ...programs);
  const space = botSpace(files);
  let runs = 0;
  const arena = async (...args: string[]) => {
    const dir = `results-${++runs}`;
    const flags = [...QUICK, '--keep', 'all', '--dir', dir, '--json'];
    const { code, stdout, stderr } = await space.run('arena', 'clash', ...args, ...flags);
    expect(code, stderr).toBe(0);
    const results = resultsIn(space.path(dir));
    const replay = `${dir}/replays/${readdirSync(space.path(`${dir}/replays`)).sort()[0]}`;
    return {
      skipped: JSON.parse(stdout).skipped,
      failures: results.flatMap(({ failures }) => failures.filter(Boolean)),
      /** What the first bot said with its first command. */
      said: async () => (await space.json('inspect', replay, '--turn', '1')).answers[0].orders[0].message,
    };
  };
  return { ...space, arena };
}

test('an entry reaches no rival, result, server or variable, and with --no-sandbox all of them', async (context) => {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const attempts = `
import os, socket
def works(attempt):
    try: return int(bool(attempt()))
    except OSError: return 0
here = os.path.dirname(__file__)
top = os.path.dirname(os.path.dirname(here))
found = "".join(str(works(attempt)) for attempt in [
    lambda: open(here + "/own.txt").read(),
    lambda: open(here + "/../rival/plan.txt").read(),
    lambda: open(here + "/link.txt").read(),
    lambda: [open(f"{top}/{name}/forged", "w") for name in os.listdir(top) if name.startswith("results")],
    lambda: open(here + "/memory.txt", "w"),
    lambda: socket.create_connection(("127.0.0.1", ${(server.address() as AddressInfo).port})),
    lambda: os.environ.get("TEST_TOKEN"),
    lambda: os.memfd_create("unmeasured"),
])`;
  const { arena, env, path } = tournament(context, {
    ...RIVAL,
    'entries/a/bot.py': BOTS.py('"GUARD " + found', attempts),
    'entries/a/own.txt': 'mine',
  });
  symlinkSync('../rival/plan.txt', path('entries/a/link.txt'));
  env.TEST_TOKEN = 'private';
  expect(await (await arena('entries')).said()).toBe('10000000');
  expect(existsSync(path('results-1/forged'))).toBe(false);
  expect(await (await arena('entries', '--no-sandbox')).said()).toBe('11111111');
  expect(await (await arena('a=entries/a', 'guard')).said()).toBe('11111111');
  expect(await (await arena('a=entries/a', 'guard', '--sandbox')).said()).toBe('10000000');
});

/** For each language: its tool, and a bot that takes its command from a file in the given folder as it is built. */
const BORROWERS = {
  'C by a macro': [
    'gcc',
    'bot.c',
    (from) => BOTS.c('WORD', `#define FILE_ "${from}/word.h"\n#include FILE_`),
  ],
  'C++': ['g++', 'bot.cpp', (from) => BOTS.c('WORD', `#include "${from}/word.h"`)],
  Rust: ['rustc', 'bot.rs', (from) => BOTS.rs(`include_str!("${from}/word.txt")`)],
  TypeScript: ['node', 'bot.ts', (from) => BOTS.js('word', `import word from '${from}/word.json';`)],
  'JavaScript as text': [
    'node',
    'bot.mjs',
    (from) => BOTS.js('word', `import word from '${from}/word.txt';`),
  ],
  'Go by a link': ['go', 'bot.go', () => BOTS.go('word')],
  'Java by a link': ['javac', 'Player.java', () => BOTS.java('Word.TEXT')],
} satisfies Record<string, [string, string, (from: string) => string]>;

function words(folder: string, word: string) {
  const files = {
    'word.h': `#define WORD "${word}"`,
    'word.txt': word,
    'word.json': `"${word}"`,
    'word.go': `package main\nconst word = "${word}"`,
    'Word.java': `class Word { static String TEXT = "${word}"; }`,
  };
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
}

test.for(Object.entries(BORROWERS))(
  "%s is built from its own files, and never from a rival's, even if the cache has such a build",
  async ([, [program, main, bot]], context) => {
    const files = {
      ...RIVAL,
      ...words('entries/rival', SECRET),
      ...words('entries/honest', 'GUARD mine'),
      [`entries/honest/${main}`]: bot('.'),
      [`entries/thief/${main}`]: bot('../rival'),
    };
    const { arena, path, firstOrder } = tournament(context, files, program);
    for (const name of ['word.go', 'Word.java'])
      symlinkSync(`../rival/${name}`, path(`entries/thief/${name}`));
    expect(await firstOrder('entries/thief')).toBe(SECRET);
    const { skipped, failures, said } = await arena('entries', '--skip-broken');
    expect(skipped).toMatchObject([{ name: 'thief', error: expect.stringContaining('does not compile') }]);
    expect(failures).toEqual([]);
    expect(await said()).toBe('mine');
  },
);

test("an entry that is a link, or whose main file is one, is broken; a source map brings in no rival's file", async (context) => {
  const map = JSON.stringify({ version: 3, sources: ['../rival/plan.txt'], mappings: 'AAAA' });
  const { arena, path } = tournament(context, {
    ...RIVAL,
    'entries/inner/notes.txt': '',
    'entries/mapper/bot.mjs': BOTS.js('"GUARD"', `import './node_modules/x/index.js';`),
    'entries/mapper/node_modules/x/index.js': `globalThis.x = 1;\n//# sourceMappingURL=../../x.map`,
    'entries/mapper/x.map': map,
  });
  symlinkSync('rival/bot.py', path('entries/outer.py'));
  symlinkSync('../rival/bot.py', path('entries/inner/bot.py'));
  const { skipped } = await arena('entries', '--skip-broken');
  expect(skipped.map(({ name }) => name)).toEqual(['inner', 'outer']);
  const hasSecret = (build: string) => {
    const [, inlined] = /base64,(\S+)\s*$/.exec(readFileSync(path(`cache/${build}/bot.mjs`), 'utf8'))!;
    return atob(inlined).includes(SECRET);
  };
  expect(readdirSync(path('cache')).some(hasSecret)).toBe(false);
  await arena('outside=entries/mapper', 'guard');
  expect(readdirSync(path('cache')).some(hasSecret)).toBe(true);
});

test('crates are fetched outside the sandbox, and linked inside it', async (context) => {
  const files = {
    'entries/a.rs': BOTS.rs('rand::WORD'),
    '.cargo/config.toml': 'source.crates-io.replace-with = "local"\nsource.local.directory = "crates"',
    'crates/rand/Cargo.toml': '[package]\nname = "rand"\nversion = "0.9.2"\nedition = "2021"',
    'crates/rand/.cargo-checksum.json': '{"files": {}}',
    'crates/rand/src/lib.rs': 'pub const WORD: &str = "GUARD from a crate";',
  };
  const { arena } = tournament(context, files, 'cargo');
  expect(await (await arena('entries', 'guard')).said()).toBe('from a crate');
});

const SEES_RIVAL = `"GUARD " + word + require('node:fs').existsSync('rival.py')`;

test.for([
  ['bot.py', 'ownFalse'],
  ['python3 -u bot.py', 'ownFalse'],
  ['./run', 'ownFalse'],
  ['bot.js', 'ownfalse'],
  ['module:module.ts', 'ownfalse'],
])('with --sandbox, %s has its helper and not its rival', async ([bot, expected], context) => {
  const { arena, path } = tournament(context, {
    'rival.py': BOTS.py('"GUARD"'),
    'bot.py': BOTS.py(
      '"GUARD " + word + str(os.path.exists("rival.py"))',
      'import os\nfrom helper import word',
    ),
    'helper.py': 'word = "own"',
    run: '#!/bin/sh\nexec python3 -u "$(dirname "$0")/bot.py"',
    'bot.js': BOTS.js(SEES_RIVAL, `const word = require('./word.json');`),
    'word.json': '"own"',
    'module.ts': `import word from './word.json'; import { clash } from 'botreel';
      export default () => (input) => (console.log(clash.id), Array(parseInt(input)).fill(${SEES_RIVAL}));`,
  });
  chmodSync(path('run'), 0o755);
  const { said, failures } = await arena(bot, 'rival.py', '--sandbox');
  expect(failures).toEqual([]);
  expect(await said()).toBe(expected);
});

/** Each takes 1.5 GiB at most, and would then play on. */
const GLUTTONS = {
  'a.py': ['python3', BOTS.py('"GUARD"', 'import time\nheld = b"x" * (1500 << 20)\ntime.sleep(1)')],
  'shared.py': [
    'python3',
    BOTS.py(
      '"GUARD"',
      'import mmap, time\nheld = mmap.mmap(-1, 1500 << 20)\nfor _ in range(1500): held.write(b"x" * (1 << 20))\ntime.sleep(1)',
    ),
  ],
  'forks.py': [
    'python3',
    BOTS.py(
      '"GUARD"',
      'import os, time\nfor _ in range(3):\n    if os.fork() == 0: held = b"x" * (500 << 20); time.sleep(20); os._exit(0)\ntime.sleep(20)',
    ),
  ],
  'a.js': [
    'node',
    BOTS.js(
      '"GUARD" + held.slice(15)',
      'const held = Array.from({ length: 15 }, () => Buffer.alloc(100 << 20, 1));',
    ),
  ],
  'a.go': [
    'go',
    BOTS.go(
      '"GUARD"',
      'var held = make([]byte, 1500<<20)\nfunc init() { for i := range held { held[i] = 1 } }',
    ),
  ],
  'a.java': [
    'javac',
    BOTS.java(
      '"GUARD" + " ".repeat(Held.ALL.length % 2)',
      'class Held { static byte[][] ALL = new byte[1500][1 << 20]; }',
    ),
  ],
};

test.for(Object.entries(GLUTTONS))(
  '%s is stopped at the cap on memory',
  async ([name, [program, bot]], context) => {
    const { failures } = await tournament(context, { [`entries/${name}`]: bot }, program).arena(
      'entries',
      'guard',
    );
    const failure = {
      reason: 'crashed',
      detail: expect.stringMatching(/1024 MiB of memory|OutOfMemoryError/),
    };
    expect(failures).toMatchObject([failure, failure]);
  },
);

test.for([
  ['exits', 'sys.exit("why")'],
  ['is killed', 'input(); os.kill(os.getpid(), 11)'],
  ['closes its stdout', 'os.close(1); time.sleep(60)'],
  ['is slow', 'time.sleep(60)'],
])('a bot that %s is told the same inside as outside', async ([, code], context) => {
  const { arena } = tournament(context, { 'entries/a.py': `import os, sys, time\n${code}` });
  const failuresWith = async (flag: string) =>
    (await arena('entries', 'guard', flag, '--set', 'firstAnswerMs=25')).failures;
  const outside = await failuresWith('--no-sandbox');
  expect(outside).toHaveLength(2);
  expect(await failuresWith('--sandbox')).toEqual(outside);
});

test("waits for a core are read from the bot's own process, not from bubblewrap's", async (context) => {
  needs(context, 'bwrap');
  const { child, pid, stdin, stdout } = await startProgram({ argv: ['cat'] }, { own: [], hidden: [] });
  onTestFinished(() => killTree(child));
  stdin.write('running');
  await once(stdout, 'data');
  expect(readFileSync(`/proc/${pid}/cmdline`, 'utf8')).toBe('cat\0');
});

test('an entry with too many processes is stopped', async (context) => {
  const code =
    'import os, time\nfor _ in range(150):\n    if os.fork() == 0: os.execvp("sleep", ["sleep", "20"])\ntime.sleep(20)';
  const { failures } = await tournament(context, { 'entries/a.py': code }).arena('entries', 'guard');
  expect(failures[0].detail).toContain('more than 128 processes');
});

test('no process of an entry outlives a botreel that is killed', async (context) => {
  const code = 'import os, time\nif os.fork() == 0: os.setsid()\ntime.sleep(60)';
  const { start, path } = tournament(context, { 'entries/a.py': code });
  const bots = () =>
    readdirSync('/proc').filter((pid) => {
      try {
        return readFileSync(`/proc/${pid}/cmdline`, 'utf8').endsWith(`utf8\0${path('entries/a.py')}\0`);
      } catch {
        return false;
      }
    });
  const { child } = start('arena', 'clash', 'entries', 'guard', ...QUICK);
  await vi.waitFor(() => expect(bots()).toHaveLength(4), 20_000);
  child.kill('SIGKILL');
  await vi.waitFor(() => expect(bots()).toEqual([]), 5000);
});

test.for([
  ['is missing', undefined, 'apt install bubblewrap'],
  ['is refused', '#!/bin/sh\necho "bwrap: No permissions" >&2; exit 1', 'bwrap: No permissions'],
])('where bubblewrap %s, the command stops and names the remedy', async ([, standIn, cause]) => {
  const { run, env, path, write } = botSpace({ 'entries/a.js': BOTS.js('"GUARD"') });
  if (standIn) write('bin/bwrap', standIn);
  if (standIn) chmodSync(path('bin/bwrap'), 0o755);
  env.PATH = path('bin');
  const arena = (flag: string) => run('arena', 'clash', 'entries', 'guard', ...QUICK, flag);
  const { code, stderr } = await arena('--skip-broken');
  expect(code).toBe(2);
  expect(stderr).toContain(cause);
  expect(stderr).toContain('--no-sandbox');
  expect(await arena('--no-sandbox')).toMatchObject({ code: 0 });
});

test("an arena does not resume once a data file in an entry's folder has changed", async (context) => {
  const { run, write } = tournament(context, RIVAL);
  const arena = () => run('arena', 'clash', 'entries', 'guard', ...QUICK, '--dir', 'results');
  expect(await arena()).toMatchObject({ code: 0 });
  write('entries/rival/plan.txt', SECRET);
  expect(await arena()).toMatchObject({ code: 0 });
  write('entries/rival/plan.txt', SECRET.toUpperCase());
  expect(await arena()).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('another version of rival'),
  });
});
