import { ReplayError } from '../../formats/errors.ts';
import type { Replay, Rules, Verdict } from '../../formats/replay/model.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import type { Game, Strategy } from '../game/game.ts';
import type { Bot } from '../match/bot.ts';
import { disqualifications } from '../match/disqualification.ts';
import { type Match, record } from '../match/match.ts';
import { playMatch } from '../match/play.ts';
import type { RunOptions } from '../match/seat.ts';
import { commandsOf, Stepper } from '../match/stepper.ts';
import { turnsPlayed } from '../replay/summary.ts';
import type { Outcome, Terms } from './batch.ts';
import { MatchHash } from './match-hash.ts';
import type { Fixture } from './schedule.ts';

export const TOO_LARGE = {
  kind: 'too-large',
  text: 'Some matches are too large for a replay, so none is kept of them.',
};

export function setUpMatch(
  game: Game,
  bots: readonly Bot[],
  { rules, timeScale }: Terms,
  { seats, seed, map }: Fixture,
  onWarning?: RunOptions['onWarning'],
): Match {
  return playMatch({
    game,
    bots: seats.map((bot) => bots[bot]!),
    seed: seed ?? undefined,
    ...map,
    rules,
    timeScale: timeScale ?? Infinity,
    onWarning,
  });
}

/**
 * Built-in bots straight against the stepper, with no clock and no record. It gives nothing unless each of their
 * lines is a bare command, so whatever is out of the ordinary is left to a full match.
 */
export function playUnrecorded(
  game: Game,
  rules: Rules,
  seed: bigint,
  strategies: readonly Strategy[],
): Outcome | undefined {
  if (game.protocol.lasts) return undefined;
  const isCommand = (line: string): boolean => game.protocol.readLine(line)[0]!.command === line;
  const stepper = new Stepper(game, { rules, seed, players: strategies.length });
  const { referee } = stepper;
  const hash = new MatchHash(stepper.board());
  try {
    while (!stepper.over) {
      const movers = stepper.begin();
      const commands = Array<readonly string[]>(movers.length);
      for (let player = 0; player < movers.length; player++) {
        const units = movers[player];
        const lines = (commands[player] = units ? strategies[player]!(referee.view(player)) : []);
        if (lines.length !== (units?.length ?? 0)) return undefined;
        if (!referee.checksCommands && !lines.every(isCommand)) return undefined;
        if (units && referee.checkCommand) {
          for (const [place, unit] of units.entries())
            referee.checkCommand({ player, unit, command: lines[place]! });
        }
        hash.add(lines);
      }
      stepper.resolve(commands);
    }
  } catch {
    // The full match will tell whose fault it was.
    return undefined;
  }
  const { winner, outcome, scores } = stepper.verdict();
  const failures = strategies.map(() => null);
  return { winner, outcome, turns: stepper.position, scores, failures, hash: hash.finish(scores) };
}

export async function playInFull(match: Match): Promise<Outcome> {
  const played: Replay = { header: match.header, turns: [], result: null };
  for await (const turn of match) played.turns.push(turn);
  return outcomeOf(played, match.ending!.verdict);
}

/** What an arena keeps of a match. */
export function outcomeOf(played: Replay, { winner, outcome, scores }: Verdict): Outcome {
  const hash = new MatchHash(played.header.board);
  for (const { answers } of played.turns) for (const answer of answers) hash.add(commandsOf(answer));
  const failures = disqualifications(played);
  return { winner, outcome, turns: turnsPlayed(played), scores, failures, hash: hash.finish(scores) };
}

/** The replay of a match, with every check that `play` makes. An arena can do without one that is too large. */
export async function checkedReplay(match: Match): Promise<Uint8Array | undefined> {
  try {
    return writeReplay(await record(match));
  } catch (error) {
    if (error instanceof ReplayError && error.problem === 'too-large') return undefined;
    throw error;
  }
}
