import { chmodSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BOTS, botSpace, latin1, utf16 } from '../support/bots.ts';
import { needs } from '../support/programs.ts';

type Files = Record<string, string | Uint8Array>;

const OTHER_JAVA = `${BOTS.java('"MOVE UP"')} class Words { static String GUARD = "MOVE UP"; }`;

// The first file is the bot. Where there are several, the last holds the command.
test.for<[string, string, Files]>([
  ['C that calls crypt', 'gcc', { 'a.c': BOTS.c('crypt("a", "bc") ? "GUARD" : ""', '#include <crypt.h>') }],
  [
    'C that never flushes and uses libm',
    'gcc',
    { 'a.c': BOTS.c('cbrt(n) > 0 ? "GUARD" : ""', '#include <math.h>\nint class;') },
  ],
  [
    'C under an upper-case name',
    'gcc',
    { 'A.C': BOTS.c('WORD', '#include "lib/b.h"\nint class;'), 'lib/b.h': '#define WORD "GUARD"' },
  ],
  ['C++ in Windows-1252', 'g++', { 'A.CC': latin1(BOTS.c('"GUARD"', '// café\nclass A {};')) }],
  ['Go', 'go', { 'my bot.go': BOTS.go('"GUARD"') }],
  [
    'Go in two files, beside another bot',
    'go',
    { 'a.go': BOTS.go('word'), 'old.go': BOTS.go('"MOVE UP"'), 'b.go': 'package main\nconst word = "GUARD"' },
  ],
  [
    'Go with a package of its own',
    'go',
    {
      'x/a.go': BOTS.go('words.Word', 'import "mine/words"'),
      'x/go.mod': 'module mine\ngo 1.18',
      'x/words/b.go': 'package words\nconst Word = "GUARD"',
    },
  ],
  [
    'Java in several files, beside another bot',
    'javac',
    {
      'mine.java': BOTS.java('Brain.think()'),
      'Aardvark.java': OTHER_JAVA,
      'Broken.java': 'class Broken { (',
      'Brain.java': utf16('public class Brain { static String think() { return Words.GUARD; } }'),
      'Helpers.java': 'class Words { static String GUARD = "GUARD"; }',
    },
  ],
  [
    'Java in packages',
    'javac',
    {
      'src/me/bot/Player.java': BOTS.java('Words.GUARD', 'package me.bot; import me.util.*;'),
      'src/me/util/Words.java':
        'package me.util; public class Words { public static String GUARD = "GUARD"; }',
    },
  ],
  [
    'Rust with included text',
    'rustc',
    {
      'a.rs': BOTS.rs('b::WORD', 'mod b;'),
      'b.rs': 'pub const WORD: &str = include_str!("c.txt");',
      'c.txt': 'GUARD',
    },
  ],
])('%s plays, and is built again after an edit', async ([, program, files], context) => {
  needs(context, program);
  const { firstOrder, write } = botSpace(files);
  const names = Object.keys(files);
  expect(await firstOrder(names[0])).toBe('GUARD');
  write(
    names.at(-1)!,
    String(files[names.at(-1)!]).replace(/"GUARD"|^GUARD$/, (old) => old.replace('GUARD', 'GUARD anew')),
  );
  expect(await firstOrder(names[0])).toBe('GUARD anew');
});

test.for<[string, string, Files, RegExp]>([
  [
    'C++ in UTF-16',
    'g++',
    { 'a.cpp': utf16(BOTS.c('"GUARD"')) },
    /^\S*a.cpp is saved as UTF-16. Save it as UTF-8.\n$/,
  ],
  [
    'a header in UTF-16',
    'gcc',
    { 'a.c': BOTS.c('"GUARD"', '#include "b.h"'), 'b.h': utf16('int b;') },
    /b.h is saved as UTF-16/,
  ],
  [
    'Go with an error',
    'go',
    { 'a.go': BOTS.go('nothing') },
    /does not compile:[^]*a.go:9.*undefined: nothing/,
  ],
  ['Go under an upper-case name', 'go', { 'A.GO': BOTS.go('"GUARD"') }, /Rename it/],
  [
    'Java with an error in another file',
    'javac',
    { 'a.java': BOTS.java('B.WORD'), 'B.java': 'class B { ( }' },
    /botreel-\w+.B.java:1: error/,
  ],
  [
    'Rust with a crate that CodinGame lacks',
    'rustc',
    { 'a.rs': BOTS.rs('"GUARD"', 'use serde::Serialize;') },
    /cargo add NAME/,
  ],
])('%s is refused with the cause', async ([, program, files, cause], context) => {
  needs(context, program);
  const refusal = await botSpace(files).play(Object.keys(files)[0]);
  expect(refusal).toMatchObject({ code: 2, stderr: expect.stringMatching(cause) });
});

test("Rust gets CodinGame's crates from Cargo, or says how to", async (context) => {
  needs(context, 'cargo');
  const { env, firstOrder, play } = botSpace({
    'my bot.rs': BOTS.rs('WORD', 'use rand::WORD; use std::time::Instant;'),
    'b.rs': BOTS.rs('"GUARD"', 'extern crate regex;'),
    // A registry in a folder, so that the test needs no network.
    '.cargo/config.toml': 'source.crates-io.replace-with = "local"\nsource.local.directory = "crates"',
    'crates/rand/Cargo.toml': '[package]\nname = "rand"\nversion = "0.9.2"\nedition = "2021"',
    'crates/rand/.cargo-checksum.json': '{"files": {}}',
    'crates/rand/src/lib.rs': 'pub const WORD: &str = "GUARD from a crate";',
  });
  env.CARGO_NET_OFFLINE = 'true';
  expect(await firstOrder('my bot.rs')).toBe('GUARD from a crate');
  expect(await play('b.rs')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"cargo add regex@1"'),
  });
});

test('a program in the cache that may no longer be run is built again', async (context) => {
  needs(context, 'gcc');
  const { firstOrder, path } = botSpace({ 'a.c': BOTS.c('"GUARD"') });
  await firstOrder('a.c');
  chmodSync(path(`cache/${readdirSync(path('cache'))[0]}/bot`), 0o644);
  expect(await firstOrder('a.c')).toBe('GUARD');
});

test('<bits/stdc++.h> works with a library that lacks it', async (context) => {
  needs(context, 'g++', 'sh');
  const { env, path, firstOrder } = botSpace({
    'a.cpp': BOTS.c('STUB_VECTOR', '#include <bits/stdc++.h>'),
    'library/vector': '#define STUB_VECTOR "GUARD"',
    cxx: '#!/bin/sh\nexec g++ -nostdinc++ -Ilibrary "$@"',
  });
  chmodSync(path('cxx'), 0o755);
  env.CXX = path('cxx');
  expect(await firstOrder('a.cpp')).toBe('GUARD');
});
