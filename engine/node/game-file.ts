import { pathToFileURL } from 'node:url';
import { InputError, messageOf } from '../../formats/errors.ts';
import type { Game } from '../game/game.ts';
import { listDefinedGames, loadGame } from '../games/registry.ts';
import { buildModule } from './bots/languages/script.ts';
import type { Contest } from './contest/contest.ts';

/** A user's JavaScript or TypeScript module, which calls `defineGame` and `registerScene`. */
interface GameModule {
  /** Of its sources. */
  fingerprint: string;
  ids: string[];
}

/** A module runs only once, so only then does it show which games are its own. */
const modules = new Map<string, Promise<GameModule>>();

async function runModule(path: string, script: string, fingerprint: string): Promise<GameModule> {
  const before = listDefinedGames();
  try {
    await import(/* @vite-ignore */ pathToFileURL(script).href);
  } catch (error) {
    throw new InputError(`Cannot load the game ${path}: ${messageOf(error)}`);
  }
  const own = listDefinedGames().filter((game) => !before.includes(game));
  return { fingerprint, ids: own.map(({ id }) => id) };
}

export async function loadGameFile(path: string): Promise<GameModule> {
  const { script, fingerprint } = await buildModule(path);
  if (!modules.has(fingerprint)) modules.set(fingerprint, runModule(path, script, fingerprint));
  return modules.get(fingerprint)!;
}

export function isContestFile(path: string): boolean {
  return /\.(jar|json)$/i.test(path);
}

export interface OpenedGame {
  game: Game | Contest;
  /** The user's file that it comes from, if any, and a hash of that file's content. */
  gameFile?: string;
  fingerprint?: string;
}

/** A GAME is an id, which `gameFile` may define, or a file: a game's code, or another referee. */
export async function openGame(name: string, gameFile?: string): Promise<OpenedGame> {
  const isPath = isContestFile(name) || /\.[cm]?[jt]s$/i.test(name);
  const file = isPath ? name : gameFile;
  if (file === undefined) return { game: await loadGame(name) };
  if (isContestFile(file)) {
    const contest = (await import('./contest/contest.ts')).loadContest(file);
    const isMeant = isPath || name === contest.id || name === contest.title;
    return isMeant
      ? { game: contest, gameFile: file, fingerprint: contest.fingerprint }
      : { game: await loadGame(name) };
  }
  const { fingerprint, ids } = await loadGameFile(file);
  if (isPath && ids.length !== 1) {
    const advice =
      ids.length > 1 ? `Give one of ${ids.join(', ')}, with --game ${file}` : 'It must call defineGame';
    throw new InputError(`${file} defines ${ids.length} games. ${advice}.`);
  }
  return { game: await loadGame(isPath ? ids[0]! : name), gameFile: file, fingerprint };
}

export function isContest(game: Game | Contest): game is Contest {
  return 'referee' in game;
}

/** For the commands that need botreel's own rules of the game. */
export async function openGameWithRules(name: string): Promise<Game> {
  const { game } = await openGame(name);
  if (!isContest(game)) return game;
  throw new InputError(
    `${game.title} has a referee of its own, and this command is only for games that botreel referees.`,
  );
}

/** Gives the address of a game's module as it was built, which a thread can import. */
export async function buildGameScript(path: string): Promise<string> {
  return pathToFileURL((await buildModule(path)).script).href;
}
