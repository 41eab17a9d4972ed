import { tablesOf } from '../../arena/schedule.ts';
import { type MatchResult, Standings } from '../../arena/standings.ts';
import { loadGame, playbackOf, hasRules } from '../../games/registry.ts';
import { ranksOf } from '../../replay/summary.ts';
import { InputError } from '../../../formats/errors.ts';
import type { Tournament } from '../../arena/tournament.ts';
import { type ArenaInput, resultsOf } from './inputs.ts';
import type { ReadMatch } from './read-matches.ts';

const MOST_BOTS = 200;

/** Every result, with those on one board next to each other. */
async function* resultsIn(
  arenas: readonly ArenaInput[],
  matches: readonly ReadMatch[],
): AsyncGenerator<Omit<MatchResult, 'seats'> & { bots: string[]; board: string }, void> {
  for (const [index, arena] of arenas.entries()) {
    for await (const row of resultsOf(arena))
      yield { ...row, ranks: ranksOf(row), board: JSON.stringify([index, row.seed, row.map]) };
  }
  const loose = matches.flatMap(({ result, match }) => (result ? { ...result, bots: match.players } : []));
  yield* loose.sort((a, b) => a.board.localeCompare(b.board));
}

/** Bots are told apart by their names. */
async function tournamentOf(
  id: string,
  arenas: readonly ArenaInput[],
  matches: readonly ReadMatch[],
): Promise<Tournament> {
  const game: Tournament['game'] = matches[0]?.drawn ?? (hasRules(id) ? await loadGame(id) : playbackOf(id));
  const loose = matches.flatMap(({ result, match }) => (result ? match.players : []));
  const names = [...new Set([...arenas.flatMap(({ bots }) => bots), ...loose])];
  if (names.length > MOST_BOTS)
    throw new InputError(
      `A site ranks at most ${MOST_BOTS} bots of a game, but ${game.title} has ${names.length}.`,
    );
  const standings = new Standings(game, names, tablesOf(names.length, 2));
  let played = 0;
  let board: string | undefined;
  for await (const result of resultsIn(arenas, matches)) {
    if (played++ > 0 && result.board !== board) standings.endRound();
    board = result.board;
    standings.add({ ...result, seats: result.bots.map((name) => names.indexOf(name)) });
  }
  if (played > 0) standings.endRound();
  return { game, table: standings.summary(), played, matches: matches.map(({ match }) => match) };
}

/** One for each game. */
export function tournamentsOf(
  arenas: readonly ArenaInput[],
  matches: readonly ReadMatch[],
): Promise<Tournament[]> {
  const ids = new Set([...arenas, ...matches].map(({ game }) => game));
  const of = <T extends { game: string }>(id: string, all: readonly T[]): T[] =>
    all.filter(({ game }) => game === id);
  return Promise.all([...ids].map((id) => tournamentOf(id, of(id, arenas), of(id, matches))));
}
