import { sameValue } from '../../../formats/canonical-json.ts';
import { readLog } from '../../../formats/drawing-lines.ts';
import type { Game } from '../../game/game.ts';
import type { Bot, Failure } from '../../match/bot.ts';
import { type RunOptions, Seat } from '../../match/seat.ts';
import { Stepper } from '../../match/stepper.ts';
import type { Case } from './case.ts';

export interface CaseResult {
  passed: boolean;
  /** What the bot gave the unit. Null if it failed. */
  command: string | null;
  message?: string;
  /** Without drawing lines, and what the bot marked as being about another unit. */
  stderr?: string;
  failure: Failure | null;
}

/** A command that lasts may name a far goal, so it is the same as another if its first turn is. */
function areAlike(game: Game, { start }: Case, a: string, b: string): boolean {
  const boardAfter = (command: string): unknown => {
    const stepper = Stepper.at(game, start.header);
    stepper.begin();
    stepper.resolve([[command]]);
    return stepper.board();
  };
  const isPlan = game.protocol.lasts !== undefined && start.header.players.length === 1;
  return a === b || (isPlan && sameValue(boardAfter(a), boardAfter(b)));
}

function logOfUnit(stderr: string, units: readonly number[], unit: number): string | undefined {
  const own = readLog(stderr, units.length).filter(
    ({ mark, place }) => !mark && (place === null || units[place] === unit),
  );
  return own.map(({ text }) => text).join('\n') || undefined;
}

/** Starts the bot afresh, and asks it once, as on the first turn of a match. */
export async function runCase(game: Game, tested: Case, bot: Bot, options: RunOptions): Promise<CaseResult> {
  const { header } = tested.start;
  const stepper = Stepper.at(game, header);
  const movers = stepper.begin();
  const player = movers.findIndex((units) => units?.includes(tested.unit));
  const running = await bot.start(game, player);
  try {
    const seat = new Seat(running, bot.name, game.protocol, header, options);
    const prompt = {
      turn: header.position + 1,
      units: movers[player]!,
      view: () => stepper.referee.view(player),
    };
    const { orders, stderr: printed = '' } = seat.answer(prompt, await seat.ask(prompt), (order) =>
      stepper.objection(player, order),
    );
    const stderr = logOfUnit(printed, prompt.units, tested.unit);
    if (seat.failure) return { passed: false, command: null, stderr, failure: seat.failure };
    const { command, message } = orders.find(({ unit }) => unit === tested.unit)!;
    const isGiven = (other: string): boolean => areAlike(game, tested, command, other);
    const passed = (tested.expect.length === 0 || tested.expect.some(isGiven)) && !tested.avoid.some(isGiven);
    return { passed, command, message, stderr, failure: null };
  } finally {
    await running.close?.();
  }
}
