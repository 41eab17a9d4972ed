import type { Board } from '../../formats/replay/model.ts';

/** FNV-1a, cut to the 30 bits that V8 keeps unboxed. */
function codeOf(text: string): number {
  let code = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) code = Math.imul(code ^ text.charCodeAt(at), 0x01000193);
  return code >> 2;
}

const SLOTS = 1024;
const latestCommands = Array<string>(SLOTS).fill('');
const latestCodes = new Int32Array(SLOTS).fill(codeOf(''));

/** Every command of every match passes through here. Most have been seen before, and a Map is slower to find them. */
function cachedCodeOf(command: string): number {
  const slot = (command.length * 32 + command.charCodeAt(command.length - 1)) & (SLOTS - 1);
  if (latestCommands[slot] !== command) {
    latestCommands[slot] = command;
    latestCodes[slot] = codeOf(command);
  }
  return latestCodes[slot]!;
}

/**
 * Tells whether two matches are the same: by their first board, their commands and, for games of chance, their scores.
 * A replay's digest would take several times as long as a quick match.
 */
export class MatchHash {
  private readonly start: number;
  private commands = 0;

  constructor(board: Board) {
    this.start = codeOf(JSON.stringify(board));
  }

  /** One player's commands on one turn. */
  add(commands: readonly string[]): void {
    let hash = this.commands + 1;
    for (const command of commands) {
      hash = Math.imul(hash ^ cachedCodeOf(command), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    this.commands = hash | 0;
  }

  finish(scores: readonly number[]): string {
    return [this.start ^ codeOf(scores.join()), this.commands]
      .map((half) => (half >>> 0).toString(16).padStart(8, '0'))
      .join('');
  }
}

/** Equal for the matches that start on one board, whoever played them. */
export function startOf(hash: string, scores: readonly number[]): number {
  return Number.parseInt(hash.slice(0, 8), 16) ^ codeOf(scores.join());
}
