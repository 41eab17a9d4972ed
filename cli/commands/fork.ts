import type { Game } from '../../engine/game/game.ts';
import { loadBots } from '../../engine/node/bots/load-bot.ts';
import { forkMatch } from '../../engine/replay/fork.ts';
import { inputCaveats } from '../../engine/replay/inputs.ts';
import { ownOrderId } from '../../engine/game/units.ts';
import { InputError } from '../../formats/errors.ts';
import { quote } from '../../formats/text.ts';
import { openWithGame } from '../support/open.ts';
import { recordAndReport } from '../support/record.ts';
import { serveReplays } from '../support/serve.ts';
import { warn } from '../support/terminal.ts';
import { type RecordFlags, runOptionsOf } from '../usage/flags.ts';

interface Flags extends RecordFlags {
  turn: number;
  out: string;
  command?: string[];
  recorded?: boolean;
}

function readOverride(game: Game, text: string): [unit: number, line: string] {
  const [, unit, line] = /^(\d+)=(.*)$/.exec(text) ?? [];
  if (line === undefined)
    throw new InputError(`--command ${quote(text)} should be ID=TEXT, such as "14=MOVE UP".`);
  return [game.protocol.linePer === 'player' ? ownOrderId(Number(unit)) : Number(unit), line];
}

export async function fork(path: string, sources: string[], flags: Flags): Promise<void> {
  const { match: replay, game } = await openWithGame(path);
  const commands = new Map(flags.command?.map((text) => readOverride(game, text)));
  const bots = await loadBots(game, sources);
  const { turn, recorded } = flags;
  const match = forkMatch({ game, replay, turn, bots, commands, recorded, ...runOptionsOf(flags) });
  inputCaveats(replay.header).forEach(warn);
  await recordAndReport(
    match,
    { ...flags, input: path },
    flags.open ? (out) => serveReplays([out], flags) : undefined,
  );
}
