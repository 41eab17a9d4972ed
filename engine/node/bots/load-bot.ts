import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { basename, extname, resolve } from 'node:path';
import { splitWords } from '../../../formats/command-line.ts';
import { InputError } from '../../../formats/errors.ts';
import { quote } from '../../../formats/text.ts';
import type { AnyGame, Game } from '../../game/game.ts';
import type { Bot } from '../../match/bot.ts';
import { builtInBot, isBuiltIn, splitName } from '../../match/built-in-bot.ts';
import { isFile, readBytes } from '../files.ts';
import { hashOf } from './build-cache.ts';
import { startFromBuild } from './built-bot.ts';
import { type BotEntry, folderName, mainFileIn } from './folders.ts';
import { interruptible } from './interruptible.ts';
import { builderFor, LANGUAGES } from './languages.ts';
import { buildModule } from './languages/script.ts';
import { ModuleThread } from './module-player.ts';
import { ProcessPlayer } from './process-player.ts';
import { findOnPath, programAt } from './search-path.ts';
import { type OnLook, sourceText } from './sources.ts';
import { type Product, sourceError } from './toolchain.ts';

const MODULE_PREFIX = 'module:';

export interface LoadedBot extends Bot {
  readonly source: string;
  /** The files that it was made from. None for a built-in bot. */
  readonly files: readonly string[];
  /** @internal True if it runs from those files, not from a build, so that an edit changes its next match. */
  readonly runsInPlace?: boolean;
  /** Equal for bots with the same content, wherever their files are. */
  fingerprint(): string;
}

function stem(path: string): string {
  return basename(path, extname(path));
}

function checkExecutable(path: string): void {
  try {
    accessSync(path, constants.X_OK);
  } catch {
    const known = [...LANGUAGES.keys()].join(' ');
    throw new InputError(
      `${path} is neither executable nor a source file (${known}). Build it and give the program, or give the command that starts it, or run chmod +x if it is a script.`,
    );
  }
}

function commandBot(game: Game, source: string): LoadedBot {
  // A path is taken whole before it is split, so that `my bot/run` is not a program named `my`.
  const [program = '', ...args] = isFile(source)
    ? [resolve(source)]
    : splitWords(source, process.platform !== 'win32');
  const isOnPath = findOnPath(program) !== undefined;
  const local = isOnPath ? undefined : isFile(program) ? program : programAt(program);
  const isLocal = local !== undefined;
  if (!isLocal && !isOnPath) {
    if (args.length > 0 && !/[/\\]/.test(source))
      throw new InputError(`Cannot start ${quote(source)}: there is no program ${quote(program)}.`);
    const builtIns = Object.keys(game.bots).join(', ');
    throw new InputError(`${quote(source, 200)} is not a file, a program or a built-in bot (${builtIns}).`);
  }
  if (isLocal) checkExecutable(local);
  // An interpreter would start, and then lose the match for want of its script.
  const [script = ''] = args;
  if (/^(python[\d.]*|pypy3?|node)$/.test(stem(program)) && builderFor(script)) readBytes(script);
  const words = [isLocal ? resolve(local) : program, ...args];
  const isOwnFile = (word: string, index: number): boolean => (index > 0 || isLocal) && isFile(word);
  const builtIn = args.at(-3) === 'bot' && args.at(-2) === game.id ? args.at(-1) : undefined;
  const files = words.filter(isOwnFile).map((file) => resolve(file));
  return {
    name:
      builtIn ?? stem(files.find((file) => builderFor(file)) ?? (isLocal ? program : (files[0] ?? program))),
    source,
    files,
    runsInPlace: true,
    fingerprint: () =>
      hashOf(words.map((word, index) => (isOwnFile(word, index) ? readBytes(word, Infinity) : word))),
    start: () => ProcessPlayer.start(words),
  };
}

/** Reads `NAME=BOT`, unless a file has that whole name. */
export function entryOf(given: string): BotEntry {
  return existsSync(given) ? { source: given } : splitName(given);
}

/** A built-in bot or a program wins over a folder of its name. */
export function isBotFolder(game: Game, source: string): boolean {
  return (
    !isBuiltIn(game, source) && existsSync(source) && statSync(source).isDirectory() && !findOnPath(source)
  );
}

/**
 * Gets a BOT ready to play, compiling it if need be: a built-in name, a source file, a folder, a command line, or
 * `module:FILE`, each perhaps after `NAME=`. It runs with all the rights of the user.
 */
export function loadBot(game: AnyGame, source: string): Promise<LoadedBot> {
  return loadEntry(game as Game, entryOf(source));
}

export async function loadEntry(
  game: Game,
  { name, source }: BotEntry,
  onLook: OnLook = () => {},
): Promise<LoadedBot> {
  const isFolder = isBotFolder(game, source);
  const bot = await loadSource(game, isFolder ? mainFileIn(source) : source, onLook);
  return { ...bot, source, name: name ?? (isFolder ? folderName(source) : bot.name) };
}

async function loadSource(game: Game, source: string, onLook: OnLook): Promise<LoadedBot> {
  if (isBuiltIn(game, source)) {
    return {
      name: source,
      source,
      files: [],
      fingerprint: () => source,
      start: interruptible(builtInBot(game, source)),
    };
  }
  const isModule = source.startsWith(MODULE_PREFIX);
  const path = isModule ? source.slice(MODULE_PREFIX.length) : source;
  onLook(path);
  const loaded = ({ files, fingerprint, build }: Product, start: Bot['start']): LoadedBot => ({
    name: stem(path),
    source,
    files,
    fingerprint: () => fingerprint,
    runsInPlace: !build,
    start,
  });
  if (isModule) {
    const module = await buildModule(path, onLook);
    return loaded(
      module,
      startFromBuild(
        source,
        module,
        () => buildModule(path),
        ({ script }, { id }, player) => ModuleThread.start(source, script, id, player),
      ),
    );
  }
  const build = builderFor(path);
  if (build && isFile(path)) {
    if (sourceText(path).trim() === '') throw sourceError(path, `${path} is empty.`);
    const program = await build(path, onLook);
    return loaded(
      program,
      startFromBuild(
        source,
        program,
        () => build(path, onLook),
        ({ argv }) => ProcessPlayer.start(argv),
      ),
    );
  }
  const bot = commandBot(game, source);
  bot.files.forEach(onLook);
  return bot;
}

/** One after the other, so that two bots from one file compile once. */
export async function loadBots(
  game: Game,
  sources: readonly string[],
  onLook: OnLook = () => {},
): Promise<LoadedBot[]> {
  const bots: LoadedBot[] = [];
  for (const source of sources) bots.push(await loadEntry(game, entryOf(source), onLook));
  return bots;
}
