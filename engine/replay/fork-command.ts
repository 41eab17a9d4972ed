import type { Game } from '../game/game.ts';
import { isBuiltIn } from '../match/built-in-bot.ts';
import { orderNumber } from '../game/units.ts';
import { joinWords } from '../../formats/command-line.ts';
import type { Header } from '../../formats/replay/model.ts';
import { printable } from '../../formats/text.ts';

export const YOUR_BOT = 'YOUR_BOT';

/** For each player, the built-in bot that played it, with its options. */
export function builtInSources(game: Game, { players }: Header): (string | undefined)[] {
  return players.map(({ source = '' }) =>
    /^[\w-]+(:[\w=,-]+)?$/.test(source) && isBuiltIn(game, source) ? source : undefined,
  );
}

export interface Fork {
  file: string;
  /** How many turns stand. */
  turn: number;
  /** By unit id. The other units keep their recorded commands on that turn. */
  commands: ReadonlyMap<number, string>;
  /** The built-in bots that have played the branch on, if any have. */
  bots?: readonly string[];
}

/**
 * The command line that plays a branch on. `fork` runs its BOT arguments, and a replay may come from anyone,
 * so of the recorded sources only built-in bots are repeated.
 */
export function forkCommand(game: Game, header: Header, { file, turn, commands, bots }: Fork): string {
  const path = file.startsWith('-') ? `./${file}` : file;
  const players = bots ?? builtInSources(game, header).map((source) => source ?? YOUR_BOT);
  const changes = [...commands].flatMap(([unit, line]) => ['--command', `${orderNumber(unit)}=${line}`]);
  if (changes.length > 0) changes.push('--recorded');
  const out = file === 'fork.reel' ? 'fork-2.reel' : 'fork.reel';
  const words = ['botreel', 'fork', path, ...players, '--turn', String(turn), ...changes, '--out', out];
  return joinWords(words.map((word) => printable(word).replace(/\s/g, ' ')));
}
