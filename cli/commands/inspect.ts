import { openIfKnown } from '../../engine/replay/load.ts';
import { openWith } from '../../engine/node/open-replay.ts';
import { InputError } from '../../formats/errors.ts';
import type { InspectFlags } from '../support/inspect-turn.ts';
import { printResult } from '../support/result.ts';

export async function inspect(path: string, flags: InspectFlags): Promise<void> {
  const { turn, input, player, json } = flags;
  if (player !== undefined && !input) throw new InputError('--player goes with --input.');
  if (!input && turn === undefined) return printResult(await openWith(path, openIfKnown), json);
  return (await import('../support/inspect-turn.ts')).inspectTurn(path, flags);
}
