/** Keeps branches through a reload of the page. Only the user's choices are stored, and they are played again. */

import { type Branch, type Line, mainLine, rootOf } from '../../../engine/replay/lines.ts';
import { createRecording } from '../../../engine/replay/recording.ts';
import type { ReplayGame } from '../../../engine/game/game.ts';
import { messageOf } from '../../../formats/errors.ts';
import { recall, remember } from '../../player/browser.ts';
import type { Change } from '../../player/plugin.ts';
import { announce, type PlayerState, showLine } from '../../player/state.ts';
import { seek } from '../../player/transport.ts';
import { downloaded, playBranch } from './what-if.ts';

/** In turns. An address rounds the position. */
const SAME_PLACE = 0.1;

interface KeptBranch extends Omit<Branch, 'from' | 'commands'> {
  /** The index of the branch that it leaves, or -1 for the match. */
  from: number;
  commands: [number, string][];
  /** It is kept only because another branch leaves it. */
  isDiscarded: boolean;
  isDownloaded: boolean;
  /** The position, if it is on screen. */
  shownAt?: number;
}

/** A match that is not over has none. */
function keyOf(line: Line): string | undefined {
  const { header, result } = rootOf(line).recording;
  return result ? `branches ${header.seed} ${result.digest}` : undefined;
}

function withAncestors(line: Line): Line[] {
  return line.branch ? [...withAncestors(line.branch.from), line] : [];
}

function describeBranches({ tree, line: shown, position }: PlayerState, key: string): KeptBranch[] {
  const lines = [...new Set(tree.lines.filter((line) => keyOf(line) === key).flatMap(withAncestors))];
  return lines.map((line) => ({
    ...line.branch!,
    from: lines.indexOf(line.branch!.from),
    commands: [...line.branch!.commands],
    isDiscarded: !tree.lines.includes(line),
    isDownloaded: downloaded.has(line),
    shownAt: line === shown ? position : undefined,
  }));
}

async function restore(
  host: PlayerState,
  game: ReplayGame,
  kept: KeptBranch[],
  signal: AbortSignal,
): Promise<void> {
  const root = mainLine(host.tree);
  const played: Line[] = [];
  for (const { from, turn, commands, bots, steered } of kept) {
    const branch = { from: played[from] ?? root, turn, commands: new Map(commands), bots, steered };
    played.push({ recording: createRecording(game, await playBranch(game, branch, signal)), branch });
  }
  signal.throwIfAborted();
  for (const [index, { isDiscarded, isDownloaded, shownAt }] of kept.entries()) {
    const line = played[index]!;
    if (!isDiscarded) host.tree.lines.push(line);
    if (isDownloaded) downloaded.add(line);
    if (shownAt === undefined || host.line !== root || host.mode !== 'debug') continue;
    // A link to another moment means the match itself. A branch may go on past its end.
    if (Math.abs(Math.min(shownAt, root.recording.end) - host.position) > SAME_PLACE) continue;
    showLine(host, line);
    if (shownAt > root.recording.end) seek(host, shownAt);
  }
  announce(host, 'The branches of this match are back.');
}

/** Until the signal aborts, stores the branches of each match, and brings back those of a match that opens. */
export function keepBranches(
  host: PlayerState,
  game: ReplayGame,
  signal: AbortSignal,
  fail: (problem: string) => void,
): void {
  /** The matches that have been opened, each with what is stored for it. Undefined while that is being played. */
  const stored = new Map<string, string | undefined>();
  const open = async (key: string): Promise<void> => {
    const text = recall('sessionStorage', key) ?? '[]';
    stored.set(key, undefined);
    try {
      if (text !== '[]' && describeBranches(host, key).length === 0)
        await restore(host, game, JSON.parse(text) as KeptBranch[], signal);
    } catch (error) {
      if (signal.aborted) return;
      fail(`The branches from before the reload could not be played: ${messageOf(error)}`);
    }
    stored.set(key, text);
    store();
  };
  const store = (): void => {
    for (const [key, before] of stored) {
      const text = JSON.stringify(describeBranches(host, key));
      if (before === undefined || before === text) continue;
      stored.set(key, text);
      remember('sessionStorage', key, text);
    }
  };
  const follow = (change?: Change): void => {
    if (change === 'advance') return;
    const key = keyOf(mainLine(host.tree));
    if (key && !stored.has(key)) void open(key);
    else store();
  };
  host.listeners.add(follow);
  signal.addEventListener('abort', () => host.listeners.delete(follow));
  follow();
}
