import { readBytes } from '../../engine/node/files.ts';
import { skimReplay } from '../../engine/node/skim-replay.ts';
import { printResult } from './result.ts';

/** Scripts run this on file after file, so it loads no more code than it has to. */
export async function printResultOf(path: string, asJson: boolean | undefined): Promise<void> {
  const bytes = readBytes(path);
  const replay =
    skimReplay(bytes) ??
    (await (await import('../../engine/node/replay-files.ts')).recordingFrom(path, bytes));
  await printResult(replay, asJson);
}
