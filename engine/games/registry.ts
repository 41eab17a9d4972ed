import { InputError } from '../../formats/errors.ts';
import type { Header } from '../../formats/replay/model.ts';
import { quote } from '../../formats/text.ts';
import type { Game, Playback, Recording, ReplayGame } from '../game/game.ts';
import { clashPlayback } from './clash/playback.ts';
import { roguelikePlayback } from './roguelike/playback.ts';

interface Listing {
  playback: Playback;
  /** A game that is only a playback has none. */
  load?(): Promise<Game>;
}

/** The one list of games. Rules and bots load on demand, so that watching a replay does not fetch them. */
const builtIn: Listing[] = [
  { playback: clashPlayback, load: async () => (await import('./clash/game.ts')).clash },
  { playback: roguelikePlayback, load: async () => (await import('./roguelike/game.ts')).roguelike },
];

// A user's game imports its own copy of botreel, so the copies share the list through the global object.
const shared = globalThis as Record<symbol, Map<string, Listing> | undefined>;
const defined = (shared[Symbol.for('botreel.games')] ??= new Map<string, Listing>());

export function isBuiltInGame(id: string): boolean {
  return builtIn.some(({ playback }) => playback.id === id);
}

/** Whether `playbackFor` will find a game. */
export function isKnownGame({ game, drawing }: Header): boolean {
  return drawing !== undefined || isBuiltInGame(game) || defined.has(game);
}

export function listDefinedGames(): Playback[] {
  return [...defined.values()].map(({ playback }) => playback);
}

export function addGame(game: Playback | Game): void {
  if (isBuiltInGame(game.id)) {
    throw new InputError(`The id ${quote(game.id)} belongs to a built-in game. Choose another.`);
  }
  defined.set(game.id, {
    playback: game,
    ...('createReferee' in game && { load: () => Promise.resolve(game) }),
  });
}

function listingOf(id: string): Listing {
  const listings = [...builtIn, ...defined.values()];
  const listing = listings.find(({ playback }) => playback.id === id);
  if (listing) return listing;
  const ids = listings.map(({ playback }) => playback.id).join(', ');
  throw new InputError(
    `There is no game ${quote(id)}. Choose from ${ids}, or load your own with --game FILE.`,
  );
}

export function playbackOf(id: string): Playback {
  return listingOf(id).playback;
}

/** The one way from a header to its game. A drawn replay is a game of its own, and only one fetches the code for that. */
export async function playbackFor(header: Header): Promise<Playback> {
  if (!header.drawing || import.meta.env.WITHOUT_DRAWN) return playbackOf(header.game);
  return (await import('./drawn/playback.ts')).drawnPlayback(header);
}

/** The game with its rules, if it has any. */
export async function withRules(playback: Playback): Promise<ReplayGame> {
  return (!playback.drawing && (await listingOf(playback.id).load?.())) || playback;
}

export function hasRules(game: ReplayGame): game is Game {
  return game.createReferee !== undefined;
}

export function requireRules(game: ReplayGame): Game {
  if (hasRules(game)) return game;
  throw new InputError(
    `botreel can show ${game.title}, but does not have its rules, so it cannot review, verify or play it by itself.`,
  );
}

export async function loadGames(): Promise<Game[]> {
  return Promise.all([...builtIn, ...defined.values()].flatMap((listing) => listing.load?.() ?? []));
}

export async function loadGame(id: string): Promise<Game> {
  return requireRules(await withRules(playbackOf(id)));
}

/** The game of a replay, for what cannot do without its rules. */
export async function loadGameOf({ game }: Recording): Promise<Game> {
  return requireRules(await withRules(game));
}
