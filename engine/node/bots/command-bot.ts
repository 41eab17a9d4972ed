import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { basename, delimiter, dirname, extname, join, parse, resolve } from 'node:path';
import which from 'which';
import { splitWords } from '../../../formats/command-line.ts';
import { InputError } from '../../../formats/errors.ts';
import { KIB } from '../../../formats/limits.ts';
import { quote } from '../../../formats/text.ts';
import type { Game } from '../../game/game.ts';
import { isFile, readBytes } from '../files.ts';
import { hashOf } from './build-cache.ts';
import { builderFor, LANGUAGES } from './languages.ts';
import { findPython, findPythonFiles } from './languages/python.ts';
import { buildScript, findScriptFiles } from './languages/script.ts';
import { startError } from './processes.ts';
import { BOT_HEAP_MIB, botreelFiles, type Command, installationOf, isWithin } from './sandbox.ts';
import { type BuildContext, lookFor } from './sources.ts';

const PYTHON = /^(python[\d.]*|pypy3?)(\.exe)?$/;
/** What a script may run. Its other files are not followed, since it may be the one that writes them. */
const CODE_FILE = /\.(sh|bat|cmd|ps1|jar|exe|dll|rb|php|pl|lua)$/i;
const SCRIPT_BYTES = 256 * KIB;

/** A path is taken whole before it is split, so that `my bot/run` is not a program named `my`. */
export function splitSource(source: string): string[] {
  return existsSync(source) ? [source] : splitWords(source);
}

/** On Windows, that depends on its extension. */
function isExecutable(path: string): boolean {
  return which.sync(resolve(path), { nothrow: true }) !== null;
}

/** The start of a file, or nothing if it is not text. */
function scriptText(path: string): string {
  const file = openSync(path, 'r');
  const start = Buffer.alloc(SCRIPT_BYTES);
  const bytes = start.subarray(0, readSync(file, start));
  closeSync(file);
  return bytes.includes(0) ? '' : bytes.toString();
}

export function runsItself(path: string): boolean {
  return isExecutable(path) && scriptText(path).startsWith('#!');
}

function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{N}_./\\:+-]+/gu) ?? [];
}

/** The classes and archives on a Java class path. */
function classesIn(classPath: string): string[] {
  return classPath.split(delimiter).flatMap((place) => {
    if (!statSync(place, { throwIfNoEntry: false })?.isDirectory()) return place;
    const names = readdirSync(place, { recursive: true, encoding: 'utf8' });
    return names
      .filter((name) => name.endsWith('.class'))
      .sort()
      .map((name) => join(place, name));
  });
}

/** The code that the words of a command or script lead to, directly or by its imports, as far as reading can tell. */
function findCode(words: readonly string[], named: readonly string[], context: BuildContext): string[] {
  const found = new Set(named);
  const follow = (words: readonly string[], script?: string): void => {
    const folders = script ? [dirname(script), resolve()] : [resolve()];
    const ending = script ? extname(script) : '.js';
    const isCode = (file: string): boolean =>
      extname(file) === ''
        ? isExecutable(file)
        : extname(file) === ending || CODE_FILE.test(file) || !!builderFor(file);
    for (const [index, word] of words.entries()) {
      const flag = words[index - 1] ?? '';
      if (flag === '-m') {
        const module = word.replaceAll('.', '/');
        for (const main of [`${module}.py`, `${module}/__main__.py`].filter((file) => lookFor(file, context)))
          for (const file of findPythonFiles(main, context, '.')) found.add(file);
      }
      if (!script && /^(-cp|-classpath|--class-path)$/.test(flag))
        for (const file of classesIn(word)) if (lookFor(file, context)) found.add(resolve(file));
      // In a script, a path often follows a variable that holds the script's folder.
      const names = [word, word.replace(/^\w*[/\\]/, ''), word + ending];
      if (!script) names.push(`${word}/index.js`, `${word}/__main__.py`);
      for (const folder of folders) {
        for (const file of names.map((name) => resolve(folder, name)))
          if (
            (extname(file) !== '' || isWithin(folder, file)) &&
            isFile(file) &&
            isCode(file) &&
            lookFor(file, context)
          )
            found.add(file);
      }
    }
  };
  follow(words.slice(1).flatMap((word) => (existsSync(word) ? word : wordsIn(word))));
  for (const file of found) {
    const text = scriptText(file);
    const interpreter = /^#!.*/.exec(text)?.[0] ?? '';
    if (/\.py$/i.test(file) || interpreter.includes('python'))
      findPythonFiles(file, context).forEach(found.add, found);
    else if (builderFor(file) === buildScript || interpreter.includes('node'))
      findScriptFiles(file, context).forEach(found.add, found);
    else if (extname(file) === '' || CODE_FILE.test(file)) follow(wordsIn(text), file);
  }
  return [...found];
}

/** Adds what a command needs in a sandbox. Of a script it takes only names on the PATH, so that it can ask for no other place. */
async function fitToSandbox(
  source: string,
  [program = '', ...args]: string[],
  isLocal: boolean,
): Promise<Command> {
  const text = isLocal ? scriptText(program) : '';
  const interpreter = /^#!\s*(\S+)/.exec(text)?.[1];
  if (interpreter && !existsSync(interpreter)) throw startError(program, 'ENOENT');
  const launcher = (isLocal ? wordsIn(text) : [program, ...args]).find((word) => PYTHON.test(word));
  const python =
    launcher && which.sync(launcher, { nothrow: true }) ? await findPython(source, launcher) : undefined;
  const installed = isLocal
    ? program
    : program === launcher && python
      ? python.argv[0]!
      : which.sync(program);
  return {
    argv: [installed, ...args],
    reads: [
      ...(args.includes('bot') ? botreelFiles() : []),
      ...(python?.reads ?? []),
      ...(isLocal ? [] : installationOf(installed)),
    ],
    path: python && dirname(python.argv[0]!),
    env: { ...python?.env, JAVA_TOOL_OPTIONS: `-Xmx${BOT_HEAP_MIB}m` },
  };
}

/** A BOT that is a program, or a command line. */
export async function findCommand(
  game: Game,
  source: string,
  context: BuildContext,
): Promise<{ name: string; command: Command; files: string[]; fingerprint(): string }> {
  const [program = '', ...args] = splitSource(source);
  const found = isFile(source) ? null : which.sync(program, { nothrow: true });
  // Windows looks in the current folder too, and adds an extension.
  const isInstalled = found && program === basename(program) && dirname(resolve(found)) !== resolve();
  const local = isInstalled ? undefined : (found ?? (isFile(program) ? program : undefined));
  if (!isInstalled && !(local && lookFor(local, context))) {
    if (args.length > 0 && !/[/\\]/.test(source))
      throw new InputError(`Cannot start ${quote(source)}: there is no program ${quote(program)}.`);
    const builtIns = Object.keys(game.bots).join(', ');
    throw new InputError(`${quote(source, 200)} is not a file, a program or a built-in bot (${builtIns}).`);
  }
  if (local && !isExecutable(local)) {
    const known = [...LANGUAGES.keys()].join(' ');
    const chmod = process.platform === 'win32' ? '' : ', or run chmod +x if it is a script';
    throw new InputError(
      `${resolve(local)} is neither executable nor a source file (${known}). Build it and give the program, or give the command that starts it${chmod}.`,
    );
  }
  // An interpreter would start, and then lose the match for want of its script.
  const [script = ''] = args;
  if ((PYTHON.test(basename(program)) || parse(program).name === 'node') && builderFor(script))
    readBytes(script);

  const words = [local ? resolve(local) : program, ...args];
  const isOwn = words.map(
    (word, index) => (index > 0 || !!local) && isFile(word) && lookFor(resolve(word), context),
  );
  const named = words.filter((_, index) => isOwn[index]).map((file) => resolve(file));
  const builtIn = args.at(-3) === 'bot' && args.at(-2) === game.id ? args.at(-1) : undefined;
  const files = builtIn ? named : findCode(words, named, context);
  const content = (file: string): Uint8Array => readBytes(file, Infinity);
  return {
    name:
      builtIn ??
      parse(named.find((file) => builderFor(file)) ?? (local ? program : (named[0] ?? program))).name,
    command: context.sandbox ? await fitToSandbox(source, words, !!local) : { argv: words },
    files,
    fingerprint: () =>
      hashOf([
        ...words.map((word, index) => (isOwn[index] ? content(word) : word)),
        ...files.filter((file) => !named.includes(file)).map(content),
      ]),
  };
}
