import { existsSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import which from 'which';
import { InputError } from '../../../formats/errors.ts';
import type { GameSetup } from '../../game/game.ts';
import type { Bot, Player, Reply } from '../../match/bot.ts';
import { builtInBot, isBuiltIn, splitName } from '../../match/built-in-bot.ts';
import { FileStamps } from '../file-stamps.ts';
import { isDirectory } from '../files.ts';
import { hashOf } from './build-cache.ts';
import { runWithin } from './clock.ts';
import { findCommand, runsItself, splitSource } from './command-bot.ts';
import { type BotEntry, findMainFile, folderName } from './folders.ts';
import { builderFor } from './languages.ts';
import { buildModule } from './languages/script.ts';
import { startModule } from './module-player.ts';
import { ProcessPlayer } from './process-player.ts';
import { type Running, startProgram, UnavailableBotError } from './processes.ts';
import { type Command, mayRead, type Sandbox } from './sandbox.ts';
import {
  type BuildContext,
  hashFiles,
  lookFor,
  type OnLook,
  sandboxWith,
  sourceError,
  sourceText,
} from './sources.ts';
import type { Product } from './toolchain.ts';

const MODULE_PREFIX = 'module:';

export interface LoadedBot extends Bot {
  readonly source: string;
  /** The files that it was made from. None for a built-in bot. */
  readonly files: readonly string[];
  /** @internal True if it runs from those files, not from a build, so that an edit changes its next match. */
  readonly runsInPlace?: boolean;
  /** @internal Starts a bot that is a process, for a caller that talks to it itself. */
  readonly launch?: () => Promise<Running>;
  /** Equal for bots with the same content, wherever their files are. */
  fingerprint(): string;
}

/** Long, because a built-in bot may be given as much effort as its user likes. */
const HANG_MINUTES = 10;

/** A bot that thinks on our own thread would otherwise keep Ctrl-C from being heard, and could hang for ever. */
function interruptible(bot: Bot): Bot['start'] {
  return async (game, index) => {
    const player = await bot.start(game, index);
    return {
      ask(question) {
        const reply = runWithin(HANG_MINUTES * 60_000, () => {
          const started = performance.now();
          const answer = player.ask(question) as Reply;
          return { ...answer, micros: Math.round((performance.now() - started) * 1000) };
        });
        const detail = `It hung: there was no answer in ${HANG_MINUTES} minutes.`;
        return reply ?? { lines: [], failure: { reason: 'timeout', detail } };
      },
    };
  };
}

export function changedBotError(source: string): InputError {
  return new UnavailableBotError(`${source} has changed since it was loaded. Start again.`);
}

/**
 * A bot that starts from the cache, which may be cleaned at any moment of a long arena. A build that has gone is made
 * again, and a bot that fails while its build is being taken away has not lost.
 */
async function loadBuilt<T extends Product>(
  source: string,
  path: string,
  context: BuildContext,
  build: () => Promise<T>,
  start: (product: T, sandbox: Sandbox | undefined, game: GameSetup, player: number) => Promise<Player>,
  launch?: (product: T, sandbox: Sandbox | undefined) => Promise<Running>,
): Promise<LoadedBot> {
  const first = await build();
  let product = first;
  let stamps = new FileStamps(first.build?.files);
  const prepare = async (): Promise<[T, Sandbox | undefined]> => {
    if (stamps.changed) {
      const again = await build();
      if (again.fingerprint !== first.fingerprint) throw changedBotError(source);
      [product, stamps] = [again, new FileStamps(again.build?.files)];
    }
    return [
      product,
      sandboxWith(context, product.build ? [...product.files, product.build.folder] : product.files),
    ];
  };
  return {
    name: parse(path).name,
    source,
    files: first.files,
    fingerprint: () => first.fingerprint,
    runsInPlace: !first.build,
    launch: launch && (async () => launch(...(await prepare()))),
    async start(game, index) {
      const prepared = await prepare();
      const startedFrom = stamps;
      const player = await start(...prepared, game, index);
      return {
        async ask(question) {
          const reply = await player.ask(question);
          if (reply.failure && startedFrom.changed)
            throw new UnavailableBotError(
              `The build of ${source} was deleted or changed while it played. Start again.`,
            );
          return reply;
        },
        close: () => player.close?.(),
      };
    },
  };
}

/** Reads `NAME=BOT`, unless a file has that whole name. */
export function parseEntry(given: string): BotEntry {
  return existsSync(given) ? { source: given } : splitName(given);
}

/** A built-in bot or a program wins over a folder of its name. */
export function isBotFolder(game: GameSetup, source: string): boolean {
  return !isBuiltIn(game, source) && isDirectory(source) && !which.sync(source, { nothrow: true });
}

/** The files and folders that a BOT names, as absolute paths. */
export function listNamedPaths(game: GameSetup, source: string): string[] {
  if (isBuiltIn(game, source)) return [];
  const words = source.startsWith(MODULE_PREFIX) ? [source.slice(MODULE_PREFIX.length)] : splitSource(source);
  return words.filter(existsSync).map((word) => resolve(word));
}

/**
 * Gets a BOT ready to play, compiling it if need be: a built-in name, a source file, a folder, a command line, or
 * `module:FILE`, each perhaps after `NAME=`. It runs with all the rights of the user.
 */
export function loadBot(game: GameSetup, source: string): Promise<LoadedBot> {
  return loadEntry(game, parseEntry(source));
}

export async function loadEntry(
  game: GameSetup,
  { name, source, sandbox, cwd }: BotEntry,
  onLook: OnLook = () => {},
): Promise<LoadedBot> {
  const isFolder = isBotFolder(game, source);
  const main = isFolder ? findMainFile(source) : source;
  if (isFolder && !mayRead(sandbox, main))
    throw new InputError(`${main} is a link to a file outside ${source}.`);
  const bot = await loadSource(game, main, { onLook, sandbox }, cwd);
  return { ...bot, source, name: name ?? (isFolder ? folderName(source) : bot.name) };
}

async function loadSource(
  game: GameSetup,
  source: string,
  context: BuildContext,
  cwd?: string,
): Promise<LoadedBot> {
  if (isBuiltIn(game, source)) {
    const start = interruptible(builtInBot(game, source));
    return { name: source, source, files: [], fingerprint: () => source, start };
  }
  if (source.startsWith(MODULE_PREFIX)) {
    const path = source.slice(MODULE_PREFIX.length);
    context.onLook(path);
    return loadBuilt(
      source,
      path,
      context,
      () => buildModule(path, context),
      ({ script }, sandbox, { id }, player) => startModule(source, { script, game: id, player }, sandbox),
    );
  }
  context.onLook(source);
  const [path = '', ...args] = splitSource(source);
  const build = builderFor(path);
  // With arguments, a script that names its own interpreter is a command line.
  if (!build || !lookFor(path, context) || (args.length > 0 && runsItself(path))) {
    const { command, ...bot } = await findCommand(game, source, context);
    const sandbox = sandboxWith(context, bot.files);
    const launch = (): Promise<Running> => startProgram({ ...command, cwd }, sandbox);
    return {
      ...bot,
      source,
      runsInPlace: true,
      launch,
      start: async () => new ProcessPlayer(await launch()),
    };
  }
  if (sourceText(path).trim() === '') throw sourceError(path, `${path} is empty.`);
  const launch = ({ command }: { command: Command }, sandbox: Sandbox | undefined): Promise<Running> =>
    startProgram({ ...command, argv: [...command.argv, ...args], cwd }, sandbox);
  const bot = await loadBuilt(
    source,
    path,
    context,
    () => build(path, context),
    async (product, sandbox) => new ProcessPlayer(await launch(product, sandbox)),
    launch,
  );
  if (args.length === 0) return bot;
  const data = args.filter((arg) => lookFor(arg, context)).map((arg) => resolve(arg));
  return {
    ...bot,
    files: [...bot.files, ...data],
    runsInPlace: bot.runsInPlace || data.length > 0,
    fingerprint: () => hashOf([bot.fingerprint(), ...args, hashFiles(data)]),
  };
}

/** One after the other, so that two bots from one file compile once. */
export async function loadBots(
  game: GameSetup,
  sources: readonly string[],
  onLook?: OnLook,
): Promise<LoadedBot[]> {
  const bots: LoadedBot[] = [];
  for (const source of sources) bots.push(await loadEntry(game, parseEntry(source), onLook));
  return bots;
}
