import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { ReportPage } from '../../../engine/arena/sentences.ts';
import { readBytes } from '../../../engine/node/files.ts';
import { isContestFile } from '../../../engine/node/game-file.ts';
import { InputError } from '../../../formats/errors.ts';
import { scriptText } from '../../../formats/html.ts';
import { MIB } from '../../../formats/limits.ts';
import { withoutAnnex } from '../../../formats/replay/annex.ts';
import { readReplay } from '../../../formats/replay/read.ts';
import { writeReplay } from '../../../formats/replay/write.ts';
import { reportPage } from '../site/report.ts';
import { inlinePlayer } from './built-viewer.ts';

/** Of the replays inside a report. Later ones are plain links. */
const MOST_BYTES = 16 * MIB;

/** Gives what reads a replay of the folder in base64, without its logs, which can be a hundred times its size. */
function replayReader(folder: string): (path: string) => string | undefined {
  let bytes = 0;
  return (path) => {
    if (bytes > MOST_BYTES) return undefined;
    try {
      const file = writeReplay(withoutAnnex(readReplay(readBytes(join(folder, path)))));
      bytes += file.length;
      return Buffer.from(file).toString('base64');
    } catch (error) {
      // A damaged replay must not cost the arena its report.
      if (error instanceof InputError) return undefined;
      throw error;
    }
  };
}

/** A report is also written as the process exits, so all that needs waiting for is done here. */
export async function openReport({
  gameFile,
  onWarning,
}: {
  gameFile?: string;
  onWarning?: (text: string) => void;
}): Promise<ReportPage> {
  const drawn = gameFile !== undefined && isContestFile(gameFile);
  const player = await inlinePlayer(drawn ? undefined : gameFile, { drawn }).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    onWarning?.(`The report will not play matches. ${error.message}`);
    return undefined;
  });
  const hashes = player?.modules.map((code) =>
    createHash('sha256').update(scriptText(code)).digest('base64'),
  );
  return (context, summary, folder) =>
    reportPage(
      context,
      summary,
      player && { scripts: player.markup, hashes: hashes!, read: replayReader(folder) },
    );
}
