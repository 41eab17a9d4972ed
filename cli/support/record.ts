import { existsSync, statSync } from 'node:fs';
import type { Recording } from '../../engine/game/game.ts';
import type { Match } from '../../engine/match/match.ts';
import { PARTIAL } from '../../engine/node/partial-file.ts';
import { type Destination, recordTo } from '../../engine/node/replay-files.ts';
import { InputError } from '../../formats/errors.ts';
import type { RecordFlags } from '../usage/flags.ts';
import { printResult } from './result.ts';
import { tell } from './terminal.ts';

const SOURCE_FILE = /\.(py|[cm]?[jt]s|[ch](pp|xx)?|cc|go|java|rs)$/i;

/** Without `--out`, an earlier replay is never overwritten. */
function namesFor({ header }: Match): Destination {
  const stem = [header.game, header.seed ?? header.title]
    .filter(Boolean)
    .join('-')
    .replace(/[^\w-]+/g, '-')
    .toLowerCase()
    .slice(0, 60);
  return (copy) => (copy === 1 ? `${stem}.reel` : `${stem}-${copy}.reel`);
}

/** Links and a disk that ignores case give one file many paths. */
function isSameFile(a: string, b: string): boolean {
  if (!existsSync(a) || !existsSync(b)) return false;
  const [first, second] = [statSync(a, { bigint: true }), statSync(b, { bigint: true })];
  return first.isFile() && first.dev === second.dev && first.ino === second.ino;
}

/** A slip of the shell's completion must not cost somebody their bot or map. */
export function refuseToOverwrite(out: string, inputs: readonly (string | undefined)[]): void {
  if (inputs.some((input) => input && isSameFile(input, out))) {
    throw new InputError(`--out ${out} would overwrite a file that this command reads. Choose another name.`);
  }
  if (SOURCE_FILE.test(out) && existsSync(out))
    throw new InputError(`--out ${out} would overwrite a source file. Choose another name.`);
}

/** For a match, which is first recorded to a file beside `out`. */
export function refuseToRecordOver(out: string, inputs: readonly (string | undefined)[]): void {
  refuseToOverwrite(out, inputs);
  if (inputs.some((input) => input && isSameFile(input, out + PARTIAL)))
    throw new InputError(
      `--out ${out} would overwrite ${out + PARTIAL}, which this command reads. Choose another name.`,
    );
}

/** `onStart` gets the path before the first turn, so that a viewer can show the match as it is played. */
export async function recordAndReport(
  match: Match,
  flags: RecordFlags & { out?: string },
  onStart?: (path: string) => Promise<unknown>,
): Promise<{ path: string; recording: Recording }> {
  const { path, recording } = await recordTo(match, flags.out ?? namesFor(match), { onExit: tell, onStart });
  printResult(recording, flags.json);
  if (!flags.json || flags.out === undefined) tell(`Saved ${path}.`);
  return { path, recording };
}
