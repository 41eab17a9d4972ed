import { isPipe } from '../../engine/node/import-pipe.ts';
import { InputError } from '../../formats/errors.ts';
import { importTo } from '../support/import-to.ts';
import { warnIfIncomplete } from '../support/open.ts';
import { printResult } from '../support/result.ts';
import { tell } from '../support/terminal.ts';

export async function importFile(
  input: string,
  { out, assets, json, force }: { out: string; assets?: string; json?: boolean; force?: boolean },
): Promise<void> {
  const { path, recording } = await importTo(input, out, assets, { onNotice: tell, force });
  if (isPipe(input) && !recording.result) {
    throw new InputError(
      `The pipe closed after turn ${recording.end}, without a result. Did the program that writes to it fail? The incomplete replay is in ${path}.`,
    );
  }
  printResult(warnIfIncomplete(path, recording), json);
  if (!json) tell(`Saved ${path}.`);
}
