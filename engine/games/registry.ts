import { InputError } from '../../formats/errors.ts';
import { quote } from '../../formats/text.ts';
import { clashPlayback } from './clash/playback.ts';
import type { Game, Playback, Recording } from '../game/game.ts';
import { roguelikePlayback } from './roguelike/playback.ts';
import { lackOfRules, withoutRules } from '../game/without-rules.ts';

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

export function isKnownGame(id: string): boolean {
  return isBuiltInGame(id) || defined.has(id);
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

/** False for a game that is only a playback. */
export function hasRules(id: string): boolean {
  return listingOf(id).load !== undefined;
}

export async function loadGames(): Promise<Game[]> {
  return Promise.all([...builtIn, ...defined.values()].flatMap((listing) => listing.load?.() ?? []));
}

export async function loadGame(id: string): Promise<Game> {
  const listing = listingOf(id);
  if (!listing.load) throw lackOfRules(listing.playback);
  return listing.load();
}

/** The game of a replay, which may turn out to lack rules. */
export async function gameOf({ game, header }: Pick<Recording, 'game' | 'header'>): Promise<Game> {
  return !header.drawing && hasRules(header.game) ? loadGame(header.game) : withoutRules(game, header.rules);
}

/** The game of a replay, for what cannot do without its rules. */
export async function rulesOf(recording: Recording): Promise<Game> {
  const game = await gameOf(recording);
  if (game.lacksRules) throw lackOfRules(game);
  return game;
}
