import type { Command } from 'commander';
import { isUnitId } from '../../engine/game/units.ts';
import { diffReplays } from '../../engine/replay/diff.ts';
import { withFlags } from '../support/flags.ts';
import { openAndWarn } from '../support/open.ts';
import { EXIT, print, printJson, table } from '../support/terminal.ts';

async function diff(pathA: string, pathB: string, { json }: { json?: boolean }): Promise<void> {
  const parting = diffReplays(await openAndWarn(pathA), await openAndWarn(pathB));
  if (parting) process.exitCode = EXIT.checkFailed;
  if (json) return printJson({ same: !parting, turn: null, ...parting });
  if (!parting) return print('They are the same match.');
  print(parting.text);
  const rows = parting.commands.map(({ player, unit, a, b }) => [
    player,
    isUnitId(unit) ? unit : '',
    a ?? '(none)',
    b ?? '(none)',
  ]);
  if (rows.length > 0) print(`\n${table([['Player', 'Unit', pathA, pathB], ...rows])}`);
  for (const [path, events] of [
    [pathA, parting.events.a],
    [pathB, parting.events.b],
  ] as const) {
    if (events.length > 0) print(`\nOnly in ${path}:\n${events.map((text) => `  ${text}`).join('\n')}`);
  }
}

export function define(command: Command): void {
  command
    .argument('<a>', 'a replay')
    .argument('<b>', 'another')
    .option('--json', 'print JSON')
    .action(withFlags(diff));
}
