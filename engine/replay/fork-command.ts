import type { ReplayGame } from '../game/game.ts';
import { isBuiltIn } from '../match/built-in-bot.ts';
import { joinWords } from '../../formats/command-line.ts';
import type { Header } from '../../formats/replay/model.ts';
import { type Line, pathTo, stopsShort } from './lines.ts';
import { printable } from '../../formats/text.ts';

export const YOUR_BOT = 'YOUR_BOT';

/** For each player, the built-in bot that played it, with its options. */
export function builtInSources(game: ReplayGame, { players }: Header): (string | undefined)[] {
  return players.map(({ source = '' }) =>
    /^[\w-]+(:[\w=,-]+)?$/.test(source) && isBuiltIn(game, source) ? source : undefined,
  );
}

interface Fork {
  file: string;
  /** How many turns stand. */
  turn: number;
  /** By `orderNumber`. The other units keep their recorded commands on that turn. */
  commands: ReadonlyMap<number, string>;
  /** The built-in bots that have played the branch on, if any have. */
  bots?: readonly string[];
  out?: string;
  /** The file of a game that is not built in. */
  gameFile?: string;
}

/** A name for what a fork of this file writes, which cannot be that file's. */
function outputStem(file: string): string {
  return /(^|[\\/])fork(-step-\d+)?\.reel$/i.test(file) ? 'fork-2' : 'fork';
}

/**
 * The command line that plays a fork. `fork` runs its BOT arguments, and a replay may come from anyone,
 * so of the recorded sources only built-in bots are repeated.
 */
export function forkCommand(game: ReplayGame, header: Header, fork: Fork): string {
  const { file, turn, commands, bots, gameFile, out = `${outputStem(file)}.reel` } = fork;
  const path = file.startsWith('-') ? `./${file}` : file;
  const players = bots ?? builtInSources(game, header).map((source) => source ?? YOUR_BOT);
  const changes = [...commands].flatMap(([number, line]) => ['--command', `${number}=${line}`]);
  if (changes.length > 0) changes.push('--recorded');
  const words = ['botreel', 'fork', path, ...players, '--turn', String(turn), ...changes, '--out', out];
  if (gameFile) words.push('--game', gameFile);
  return joinWords(words.map((word) => printable(word).replace(/\s/g, ' ')));
}

/**
 * The command line that makes a line from the file of its root, and plays it on if it stops short. A branch of a
 * branch takes a fork for each, so that it needs no other file.
 */
export function lineCommand(game: ReplayGame, line: Line, file: string, gameFile?: string): string {
  const path = pathTo(line);
  if (line.branch?.bots && stopsShort(line))
    path.push({ from: line, turn: line.recording.end + 1, commands: new Map() });
  const { header } = path[0]!.from.recording;
  const standIn = Object.keys(game.bots ?? {})[0] ?? YOUR_BOT;
  const fileAfter = (steps: number): string =>
    steps === 0 ? file : `${outputStem(file)}${steps < path.length ? `-step-${steps}` : ''}.reel`;
  const forks = path.map(({ turn, commands, bots }, step) =>
    forkCommand(game, header, {
      file: fileAfter(step),
      turn: turn - 1,
      commands,
      // The next fork drops what these would play.
      bots: bots ?? (step < path.length - 1 ? header.players.map(() => standIn) : undefined),
      out: fileAfter(step + 1),
      gameFile,
    }),
  );
  return forks.join(' && ');
}
