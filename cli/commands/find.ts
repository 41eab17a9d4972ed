import type { Command } from 'commander';
import { findKind } from '../../engine/analysis/findings.ts';
import { withRules } from '../../engine/games/registry.ts';
import { isFolder } from '../../engine/node/replay-folder.ts';
import { type Focus, isInFocus } from '../../engine/replay/focus.ts';
import { playerName } from '../../engine/replay/narrate.ts';
import { InputError } from '../../formats/errors.ts';
import { addFocusFlags, withFlags } from '../support/flags.ts';
import { openReplays } from '../support/open.ts';
import { print, printJson, table } from '../support/terminal.ts';

async function find(words: string[], flags: Focus & { json?: boolean }): Promise<void> {
  const [paths, kind] = [words.slice(0, -1), words.at(-1)!];
  if (paths.length === 0)
    throw new InputError('Give a replay and then a kind, as in: find match.reel mistake');
  const isSeveral = paths.length > 1 || isFolder(paths[0]!);
  const isFiltered = flags.player !== undefined || flags.bot !== undefined;
  const found: object[] = [];
  const rows: (string | number)[][] = [];
  // In a folder of several games, a kind need only belong to one of them.
  let refusal: InputError | null | undefined;
  for await (const { file, match } of openReplays(paths, flags)) {
    try {
      for (const one of findKind(await withRules(match.game), match, kind)) {
        const name = one.player === null ? '' : playerName(match, one.player, one.turn);
        if (isFiltered && (one.player === null || !isInFocus(flags, one.player, name))) continue;
        found.push({ file, ...one });
        rows.push([...(isSeveral ? [file] : []), one.turn, name, one.kind, one.text]);
      }
      refusal = null;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (refusal === undefined) refusal = error;
    }
  }
  if (refusal) throw refusal;
  if (flags.json) return printJson(found);
  const heading = [...(isSeveral ? ['File'] : []), 'Turn', 'Player', 'Kind', 'What'];
  print(rows.length > 0 ? table([heading, ...rows]) : 'None found.');
}

export function define(command: Command): void {
  addFocusFlags(command)
    .usage('[options] <paths...> <kind>')
    .argument(
      '<paths-and-kind...>',
      'replays or folders of them, and then a type of event, a kind of mistake, or "mistake" for all of those',
    )
    .option('--json', 'print JSON')
    .action(withFlags(find));
}
