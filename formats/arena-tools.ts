import { InputError } from './errors.ts';
import type { FailureReason, Replay, Verdict } from './replay/model.ts';
import { quote, splitLines } from './text.ts';

/** How cg-brutaltester, psyleague and cgarena call a referee. */
export interface RefereeCall {
  bots: string[];
  seed?: string;
  logFile?: string;
}

/** Tools pass their whole game data after `-d`, of which only the seed means anything to us. */
function seedIn(data: string): string | undefined {
  return /(?:^|[\s,;])seed=([^\s,;]*)/.exec(data)?.[1];
}

export function readRefereeCall(words: readonly string[], fewest: number, players: number): RefereeCall {
  const playerFlags = Array.from({ length: players }, (_, player) => `-p${player + 1}`);
  // Some tools pass a league, and our games have only one.
  const known = [...playerFlags, '-d', '-seed', '-l', '-league'];
  const values = new Map<string, string>();
  // `-s` asks CodinGame's referee for its viewer. cg-brutaltester adds it to the command that it shows after a failure.
  const rest = words.filter((word) => word !== '-s');
  while (rest.length > 0) {
    const word = rest.shift()!;
    const flag = word === '--seed' ? '-seed' : word;
    if (!known.includes(flag)) {
      throw new InputError(
        `${quote(flag)} is not one of ${known.join(', ')}, -s. Put a bot's command in quotes.`,
      );
    }
    let value = rest.shift();
    if (value === undefined) throw new InputError(`${flag} needs a value.`);
    // That command has lost the quotes around `python3 bot.py`.
    while (playerFlags.includes(flag) && rest[0]?.startsWith('-') === false) value += ` ${rest.shift()}`;
    const seed = flag === '-d' ? seedIn(value) : undefined;
    values.set(seed === undefined ? flag : '-seed', seed ?? value);
  }
  const wanted = playerFlags.slice(
    0,
    Math.max(fewest, playerFlags.findLastIndex((flag) => values.has(flag)) + 1),
  );
  const missing = wanted.find((flag) => !values.has(flag));
  if (missing) throw new InputError(`${missing} is missing. Give ${wanted.join(' BOT ')} BOT.`);
  const bots = wanted.map((flag) => values.get(flag)!);
  return { bots, seed: values.get('-seed'), logFile: values.get('-l') };
}

/** A whole number of 32 bits for each player, which is negative for a failed bot and for no other. */
export function toolScores({ scores }: Verdict, failed: readonly boolean[]): number[] {
  const lowest = Math.min(0, ...scores.filter((_, player) => !failed[player]));
  return scores.map((score, player) =>
    failed[player] ? -1 : Math.min(Math.round(score - lowest), 2 ** 31 - 1),
  );
}

/** For each player, why it was disqualified, or null. */
type Failures = readonly ({ reason: FailureReason; turn: number; detail: string } | null)[];

/** The part of CodinGame's game log that the tools' stock scripts read, and why a bot failed. */
export function gameLog({ turns }: Replay, scores: readonly number[], failures: Failures): object {
  const errors = scores.map((_, player) => turns.map(({ answers }) => answers[player]?.stderr ?? null));
  return {
    scores: Object.fromEntries(scores.entries()),
    errors: Object.fromEntries(errors.entries()),
    failures,
  };
}

export function isGameLog(text: string): boolean {
  return /^\{"scores":\{[^}]*\},"errors":\{.*\},"failures":\[.*\]\}$/s.test(text);
}

type Data = Map<string, string | number>;

/** Only cgarena knows the turn in brackets. */
const DATA_LINE = /^\[(TDATA|PDATA|PDATA\+)\](?:\[(\d{1,5})\])?\s+([^\s=]+)\s*=\s*(.+)$/;

/** What the bots print to stderr for the tools to store: about the match, about themselves, and about one turn. */
function dataLines({ header, turns }: Replay): { test: Data; players: Data[]; ofTurns: object[] } {
  const test: Data = new Map();
  const ofTurns: object[] = [];
  const players = header.players.map((_, player) => {
    const own: Data = new Map();
    for (const line of splitLines(turns.map(({ answers }) => answers[player]?.stderr ?? '').join(''))) {
      const [, kind, turn, name, value] = DATA_LINE.exec(line.trim()) ?? [];
      if (name === undefined || value === undefined) continue;
      const sum = (Number(own.get(name)) || 0) + Number(value);
      if (turn) ofTurns.push({ name, ...(kind !== 'TDATA' && { player }), turn: Number(turn), value });
      else if (kind === 'TDATA') test.set(name, value);
      else if (kind === 'PDATA') own.set(name, value);
      else if (Number.isFinite(sum)) own.set(name, sum);
    }
    return own;
  });
  return { test, players, ofTurns };
}

/** One object that both psyleague and cgarena accept. Each keeps only its own fields, so they repeat each other. */
export function rankedResult(replay: Replay, scores: readonly number[], failures: Failures): object {
  const { seed } = replay.header;
  const { test, players, ofTurns } = dataLines(replay);
  const playerData = players.map((own, player) => {
    const failure = failures[player];
    return {
      ...replay.result!.stats[player],
      ...(failure && { failure: failure.reason, failure_turn: failure.turn }),
      ...Object.fromEntries(own),
    };
  });
  return {
    ranks: scores.map((own) => scores.filter((other) => other > own).length),
    errors: scores.map((score) => Number(score < 0)),
    // A number, as from the stock script, unless that would round it.
    test_data: {
      seed: Number.isSafeInteger(Number(seed)) ? Number(seed) : seed,
      ...Object.fromEntries(test),
    },
    player_data: playerData,
    attributes: [
      ...[...test].map(([name, value]) => ({ name, value })),
      ...playerData.flatMap((data, player) =>
        Object.entries(data).map(([name, value]) => ({ name, player, value: String(value) })),
      ),
      ...ofTurns,
    ],
    seed,
    failures,
  };
}
