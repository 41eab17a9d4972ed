import type { Command } from 'commander';
import { wholeNumber } from '../support/options.ts';
import { print, printJson, table } from '../support/terminal.ts';

export function register(program: Command): void {
  program
    .command('find')
    .description('list the turns with an event or a mistake of some kind')
    .argument('<file>', 'a replay')
    .argument('<kind>', 'a type of event, a kind of mistake, or "mistake" for all of those')
    .option('--player <n>', "only this player's, counted from 0", wholeNumber(0))
    .option('--json', 'print JSON')
    .action(async (path: string, kind: string, { player, json }: { player?: number; json?: boolean }) => {
      const { openWithGame } = await import('../support/open.ts');
      const { find } = await import('../../engine/replay/find.ts');
      const { checkPlayer } = await import('../../engine/replay/inputs.ts');
      const { match, game } = await openWithGame(path);
      if (player !== undefined) checkPlayer(match, player);
      const found = find(game, match, kind).filter(
        (finding) => player === undefined || finding.player === player,
      );
      if (json) return printJson(found);
      const rows = found.map((one) => [
        one.turn,
        match.header.players[one.player ?? -1]?.name ?? '',
        one.kind,
        one.text,
      ]);
      print(rows.length > 0 ? table([['Turn', 'Player', 'Kind', 'What'], ...rows]) : 'None found.');
    });
}
