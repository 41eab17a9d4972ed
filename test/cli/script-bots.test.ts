import { chmodSync } from 'node:fs';
import { execFileSync } from 'node:child_process';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { BOTS, botSpace, latin1, utf16 } from '../support/bots.ts';
import { needs } from '../support/programs.ts';

const SELF_NAMING = 'class Guard { static make() { return new Guard(); } }';
const says = (expression: string, top = '') => BOTS.js(`'GUARD ' + (${expression})`, top);
const base = (expression: string) => `${expression}.split(/[/\\\\]/).pop()`;

test.each<[string, string, Record<string, string | Uint8Array>]>([
  ['the name of a class', 'Guard', { 'a.js': says('Guard.make().constructor.name', SELF_NAMING) }],
  [
    'that name in TypeScript',
    'Guard',
    { 'BOT.TS': says('Guard.make().constructor.name as string', SELF_NAMING) },
  ],
  [
    'a name that two files use',
    'GuardGuard',
    {
      'A.MJS': says('Guard.name + Other.name', `import { Guard as Other } from './b.mjs'; ${SELF_NAMING}`),
      'b.mjs': `export ${SELF_NAMING}`,
    },
  ],
  ['the text of a function', '()=>  {const f=()=>1}', { 'a.js': says('String(()=>  {const f=()=>1})') }],
  [
    'a slip in code that never runs',
    '1',
    { 'a.js': says('one', 'const one = 1; function never() { one = 2; }') },
  ],
  [
    'whether it is the main module',
    'true true 2',
    {
      'a.js': says(
        "[require.main === module, process.argv[1] === __filename, process.argv.length].join(' ')",
      ),
    },
  ],
  [
    'a file whose name it works out',
    '7',
    { 'a.js': says('require(name)', "const name = ['.', 'b.json'].join('/');"), 'b.json': '7' },
  ],
  [
    'the folder of an imported file',
    'lib',
    { 'a.js': says(base("require('./lib/b')")), 'lib/b.js': 'module.exports = __dirname;' },
  ],
  [
    'imports in other encodings',
    '’é',
    {
      'a.ts': says('b + c', "import b from './b.ts'; import c from './c.js';"),
      'b.ts': latin1("export default '\x92';"),
      'c.js': utf16("export default 'é';"),
    },
  ],
])('a script sees %s as it would in plain Node', async (_, seen, files) => {
  expect(await botSpace(files).firstOrder(Object.keys(files)[0])).toBe(`GUARD ${seen}`);
});

const PYTHON = BOTS.py('"GUARD"', '# café');

test.for<[string, Record<string, string | Uint8Array>, RegExp]>([
  ['Windows-1252', { 'a.py': latin1(PYTHON) }, /Save it as UTF-8/],
  ['Windows-1252 on a later line', { 'a.py': latin1(`\n\n\n${PYTHON}`) }, /Save it as UTF-8/],
  ['UTF-16', { 'a.py': utf16(PYTHON) }, /^\S*a.py is saved as UTF-16. Save it as UTF-8.\n$/],
  ['UTF-16, imported', { 'a.py': `import b\n${PYTHON}`, 'b.py': utf16('x = 1') }, /b.py is saved as UTF-16/],
])('Python in %s is refused with the cause', async ([, files, cause], context) => {
  needs(context, 'python3');
  expect(await botSpace(files).play('a.py')).toMatchObject({ code: 2, stderr: expect.stringMatching(cause) });
});

test('Python that declares its encoding plays, beside files named like modules of Python', async (context) => {
  needs(context, 'python3');
  const files = { 'A.PY': latin1(BOTS.py('"GUARD é"', '# coding: cp1252')), 'ast.py': 'raise SystemExit(1)' };
  expect(await botSpace(files).firstOrder('A.PY')).toBe('GUARD é');
});

test('a Python under a path with an accent runs, and says which library it lacks', async (context) => {
  needs(context, 'python3', 'sh');
  const { path, env, firstOrder, play } = botSpace({
    'a.py': PYTHON,
    'b.py': `import numpy as np\n${PYTHON}`,
  });
  execFileSync('python3', ['-m', 'venv', '--without-pip', path('José')]);
  // As on Windows, where Python writes to a pipe in the system's code page.
  Object.assign(env, { PATH: path('José/bin') + delimiter + process.env.PATH, PYTHONIOENCODING: 'cp1252' });
  expect(await firstOrder('a.py')).toBe('GUARD');
  expect(await play('b.py')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('-m pip install numpy'),
  });
});

test.for(['run.bat', 'run', 'npx fast'])(
  'where Node takes itself to be on Windows, %s goes through cmd.exe, and ends although taskkill fails',
  async (bot, context) => {
    needs(context, 'sh');
    const { path, env, firstOrder } = botSpace({
      'windows.cjs': `Object.defineProperty(process, 'platform', { value: 'win32' });
        require('node:path').delimiter = ';';`,
      'run.bat': '',
      'bin/npx.cmd': '',
      'cmd.exe': `#!/bin/sh
      while read count; do
        for line in $(seq $((count * 5))); do read row; done
        for robot in $(seq $count); do echo "GUARD $*"; done
      done
      exec sleep 600`,
      'bin/taskkill': '#!/bin/sh\nexit 1',
    });
    for (const file of ['run.bat', 'bin/npx.cmd', 'cmd.exe', 'bin/taskkill']) chmodSync(path(file), 0o755);
    Object.assign(env, {
      NODE_OPTIONS: '--require ./windows.cjs',
      comspec: path('cmd.exe'),
      // For both kinds of delimiter.
      PATH: `${path('bin')}:${process.env.PATH}:;${path('bin')}`,
      PATHEXT: '.EXE;.BAT;.CMD',
    });
    expect(await firstOrder(bot)).toMatch(/\/c .*(run\.bat|npx.*fast)/);
  },
);
