import { setImmediate as letSignalsIn } from 'node:timers/promises';
import { type MatchResult, pointsOf } from '../../arena/standings.ts';
import type { Recording } from '../../game/game.ts';
import { disqualifications } from '../../match/disqualification.ts';
import { openReplay } from '../open-replay.ts';
import { distinctNames } from '../../game/players.ts';
import { ending, failureSentences, finalRanks, tellingFigures, turnsPlayed } from '../../replay/summary.ts';
import { findHighlights } from '../../analysis/highlights.ts';
import { withoutAnnex } from '../../../formats/replay/annex.ts';
import { writeReplay } from '../../../formats/replay/write.ts';
import type { SiteMatch, Tournament } from '../../arena/tournament.ts';
import { shortHash } from '../../../formats/short-hash.ts';
import type { ArenaInput, Inputs, ReplayInput } from './inputs.ts';
import type { PublishOptions } from './options.ts';

/** Of each match. */
const HIGHLIGHTS = 3;

export interface ReadMatch {
  game: string;
  /** Only of a drawn replay, whose game no list has. */
  drawn?: Tournament['game'];
  match: SiteMatch;
  /** The replay without its annex. */
  file: Uint8Array;
  /** For the standings, unless an arena has its result or it has none. `board` is equal for matches with one start. */
  result: (Omit<MatchResult, 'seats'> & { board: string }) | undefined;
  /** Equal for copies of a match. */
  identity: string;
}

function describe(recording: Recording, { from }: ReplayInput, id: string): SiteMatch {
  const { header, result } = recording;
  const ranks = finalRanks(recording);
  return {
    id,
    number: from?.match,
    players: distinctNames(header.players),
    title: header.title ?? from?.map,
    seed: header.seed,
    turns: turnsPlayed(recording) - header.position,
    ranks,
    points: ranks?.map((_, player) => pointsOf({ winner: result!.winner, ranks }, player)),
    figures: tellingFigures(recording),
    failures: failureSentences(recording),
    ending: ending(recording),
    highlights: findHighlights(recording, HIGHLIGHTS),
    captions: header.captions ?? [],
    digest: result?.digest,
  };
}

/** An address stays the same when the site is published again with more matches, from arenas in the same order. */
async function readMatch(input: ReplayInput, arenas: readonly ArenaInput[]): Promise<ReadMatch> {
  const recording = await openReplay(input.path);
  const { game, header, result, end } = recording;
  const identity = shortHash([result?.digest ?? end, header.seed, header.players.map(({ name }) => name)]);
  const { from } = input;
  const arena = from && arenas.indexOf(from.arena);
  const match = describe(
    recording,
    input,
    from ? `${arena ? `${arena + 1}-` : ''}${from.match}` : `m${identity}`,
  );
  const { ranks } = match;
  const board = shortHash([header.board, header.seed]);
  return {
    game: header.game,
    ...(header.drawing && { drawn: { id: game.id, title: game.title, players: game.players } }),
    match,
    file: writeReplay(withoutAnnex(recording)),
    result:
      ranks && !from
        ? { ...result!, ranks, failures: disqualifications(recording), board, hash: result!.digest }
        : undefined,
    identity,
  };
}

/** A copy with captions takes the place of the plain match, and so does not count twice. */
function withoutPlainCopies(matches: readonly ReadMatch[]): ReadMatch[] {
  const isCaptioned = ({ match }: ReadMatch): boolean => match.captions.length > 0;
  const copies = new Map(matches.filter(isCaptioned).map((copy) => [copy.identity, copy]));
  const used = new Set<ReadMatch>();
  const merged = matches.map((plain) => {
    const copy = copies.get(plain.identity);
    if (!copy || isCaptioned(plain) || used.has(copy)) return plain;
    used.add(copy);
    const { id, number } = plain.match;
    return { ...plain, file: copy.file, match: { ...copy.match, id, number } };
  });
  return merged.filter((match) => !used.has(match));
}

export async function readMatches(
  { arenas, replays }: Inputs,
  { onProgress }: PublishOptions,
): Promise<ReadMatch[]> {
  const read: ReadMatch[] = [];
  for (const input of replays) {
    read.push(await readMatch(input, arenas));
    onProgress?.({ done: read.length, total: replays.length });
    await letSignalsIn();
  }
  const matches = withoutPlainCopies(read);
  // A copy of an arena's match may have its page, but the arena has counted the result.
  const counted = new Set(
    read.filter(({ match }) => match.number !== undefined).map(({ identity }) => identity),
  );
  for (const each of matches) if (counted.has(each.identity)) each.result = undefined;
  const copies = new Map<string, number>();
  for (const { match } of matches) {
    const copy = (copies.get(match.id) ?? 0) + 1;
    copies.set(match.id, copy);
    if (copy > 1) match.id += `-${copy}`;
  }
  return matches;
}
