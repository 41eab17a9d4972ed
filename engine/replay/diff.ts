import { canonicalJson, sameValue } from '../../formats/canonical-json.ts';
import type { Turn, Verdict } from '../../formats/replay/model.ts';
import type { Recording } from '../game/game.ts';
import { ownOrderId } from '../game/units.ts';
import { failuresIn } from '../match/disqualification.ts';
import { holdsInput } from './inputs.ts';
import { narrate } from './narrate.ts';
import { finalRanks } from './summary.ts';

export interface ChangedCommand {
  player: number;
  unit: number;
  /** Null where the unit had no command. */
  a: string | null;
  b: string | null;
}

/** The first place where two replays part. */
export interface Parting {
  /** The turn that differs, or the position at which they start out differently. */
  turn: number;
  cause: 'game' | 'rules' | 'start' | 'commands' | 'events' | 'length' | 'result';
  text: string;
  commands: ChangedCommand[];
  /** In words, the events of that turn that only one of them has. */
  events: { a: string[]; b: string[] };
}

function changedCommands(a: Turn, b: Turn): ChangedCommand[] {
  return a.answers.flatMap((answer, player) => {
    const other = b.answers[player];
    const [first, second] = [answer, other].map(
      (side) => new Map(side?.orders.map(({ unit, command }) => [unit, command || null])),
    );
    return [...new Set([...first!.keys(), ...second!.keys()])]
      .sort((x, y) => x - y)
      .map((unit) => ({ player, unit, a: first!.get(unit) ?? null, b: second!.get(unit) ?? null }))
      .filter((change) => change.a !== change.b);
  });
}

/** Under another referee, a bot's output is all that is known of its commands. */
function changedOutputs(a: Turn, b: Turn): ChangedCommand[] {
  return a.answers.flatMap(({ output: first = null }, player) => {
    const second = b.answers[player]!.output ?? null;
    return first === second ? [] : { player, unit: ownOrderId(player), a: first, b: second };
  });
}

function eventsOnlyIn(replay: Recording, other: Turn, withMinor: boolean): string[] {
  const shared = new Set(other.events.map(canonicalJson));
  return narrate(replay, other.turn)
    .filter(({ event }) => !shared.has(canonicalJson(event)) && (withMinor || !replay.game.isMinor?.(event)))
    .map(({ text }) => text);
}

function changedRules(a: unknown, b: unknown, path: string[]): string[] {
  if (sameValue(a, b)) return [];
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) {
    return [`${path.join('.')} is ${canonicalJson(a)} and ${canonicalJson(b)}`];
  }
  return Object.keys({ ...a, ...b }).flatMap((key) =>
    changedRules(Reflect.get(a, key), Reflect.get(b, key), [...path, key]),
  );
}

function parting(turn: number, cause: Parting['cause'], text: string): Parting {
  return { turn, cause, text, commands: [], events: { a: [], b: [] } };
}

function partingOn(a: Recording, b: Recording, turn: number, commands: ChangedCommand[]): Parting {
  const cause = commands.length > 0 ? 'commands' : 'events';
  const withMinor = cause === 'events' && !(holdsInput(a) && holdsInput(b));
  const events = {
    a: eventsOnlyIn(a, b.turnAt(turn)!, withMinor),
    b: eventsOnlyIn(b, a.turnAt(turn)!, withMinor),
  };
  return { turn, cause, text: `They part on turn ${turn}, where the ${cause} differ.`, commands, events };
}

function compareBoards(a: Recording, b: Recording, start: number, end: number): Parting | null {
  if (!sameValue(a.boardAt(start), b.boardAt(start)))
    return parting(start, 'start', `Their boards differ from the start, at position ${start}.`);
  for (let turn = start + 1; turn <= end; turn++) {
    const [first, second] = [a.turnAt(turn)!, b.turnAt(turn)!];
    const commands = changedCommands(first, second);
    if (commands.length > 0 || !sameValue(first.events, second.events))
      return partingOn(a, b, turn, commands);
  }
  return null;
}

/** Under another referee the board is a picture, which shows the bots' names. What they read is the match. */
function compareInputs(a: Recording, b: Recording, start: number, end: number): Parting | null {
  // A question that takes no answer may be recorded a turn late, so what only one has read is carried over.
  const unmatched = a.header.players.map(() => ['', '']);
  for (let turn = start + 1; turn <= end; turn++) {
    const both = [a.turnAt(turn)!, b.turnAt(turn)!] as const;
    const readsOther = unmatched.map((texts, player) => {
      const read = both.map(({ answers }, side) => texts[side] + (answers[player]!.input ?? ''));
      const length = Math.min(...read.map((text) => text.length));
      unmatched[player] = read.map((text) => text.slice(length));
      return read[0]!.slice(0, length) !== read[1]!.slice(0, length);
    });
    const commands = changedOutputs(...both);
    // One player's answer may be in the next one's input on the same turn.
    if (commands.some(({ player }) => !readsOther[player])) return partingOn(a, b, turn, commands);
    const player = readsOther.indexOf(true);
    if (player >= 0)
      return turn === start + 1
        ? parting(start, 'start', `The input of player ${player} differs from the start.`)
        : parting(turn, 'events', `They part on turn ${turn}, where the input of player ${player} differs.`);
    if (!sameValue(failuresIn(both[0]), failuresIn(both[1]))) return partingOn(a, b, turn, []);
  }
  return null;
}

/** The turns of a drawn replay do not decide its result. A replay that stops early has none to compare. */
function changedResults(a: Recording, b: Recording): string | undefined {
  if (!finalRanks(a) || !finalRanks(b)) return undefined;
  const [first, second] = [a.result!, b.result!];
  if (first.winner === second.winner && sameValue(first.scores, second.scores)) return undefined;
  const describe = ({ winner, scores }: Verdict): string =>
    `${winner === null ? 'nobody' : `player ${winner}`} wins (${scores.join(', ')})`;
  return `in the first ${describe(first)}, and in the second ${describe(second)}`;
}

/** Compares what happened, not names, messages, logs or timings. Null when there is no difference. */
export function diffReplays(a: Recording, b: Recording): Parting | null {
  const start = Math.max(a.start, b.start);
  const end = Math.min(a.end, b.end);
  if (a.header.game !== b.header.game) return parting(start, 'game', 'They are of different games.');
  const rules = changedRules(a.header.rules, b.header.rules, []);
  if (rules.length > 0) return parting(start, 'rules', `Their rules differ: ${rules.join('; ')}.`);
  if (a.header.players.length !== b.header.players.length)
    return parting(start, 'start', 'They have different numbers of players.');
  if (start > end) return parting(start, 'length', 'They have no turn in common.');
  const found = (holdsInput(a) && holdsInput(b) ? compareInputs : compareBoards)(a, b, start, end);
  if (found) return found;
  const [spanA, spanB] = [a, b].map((replay) => `turns ${replay.start + 1} to ${replay.end}`);
  if (spanA === spanB) {
    const results = changedResults(a, b);
    return results
      ? parting(end, 'result', `Their turns are the same, but they end differently: ${results}.`)
      : null;
  }
  const turn = a.start === b.start ? end + 1 : start;
  return parting(
    turn,
    'length',
    `They agree where they overlap, but the first has ${spanA} and the second ${spanB}.`,
  );
}
