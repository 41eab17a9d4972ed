import { writeFile } from 'node:fs/promises';
import { loadPlayback } from '../../../../engine/replay/load.ts';
import { clipOf } from '../../../../engine/replay/clip.ts';
import { createRecording } from '../../../../engine/replay/recording.ts';
import { withoutAnnex } from '../../../../formats/replay/annex.ts';
import { toJsonLines } from '../../../../formats/replay/json-lines.ts';
import type { Replay } from '../../../../formats/replay/model.ts';
import { writeReplay } from '../../../../formats/replay/write.ts';
import { DRAWN, type Format, type ExportJob, type ExportOptions } from './options.ts';
import { select, type Selection } from './selection.ts';
import { overlaid } from '../../../story/passages.ts';
import { writeWithin } from './max-size.ts';
import { quote } from '../../../../formats/text.ts';

/** A replay is one unbroken run of turns, so it spans all the passages, and highlights become its captions. */
function spanning({ recording, passages, highlights }: Selection, options: ExportOptions): Replay {
  if (options.turns === undefined && options.highlights === undefined) return recording;
  const titles = highlights.map(({ from, to, title }) => ({ from, to, title }));
  const captions = overlaid(titles, recording.header.captions ?? []);
  const header = { ...recording.header, ...(captions.length > 0 && { captions }) };
  return clipOf(
    createRecording(recording.game, { ...recording, header }),
    passages[0]!.from,
    passages.at(-1)!.to,
  );
}

function clipped(selection: Selection, options: ExportOptions): Replay {
  const { passages, highlights } = selection;
  if (passages.length > 1) {
    const turns = `${passages[0]!.from}-${passages.at(-1)!.to}`;
    const captions = highlights.length > 0 ? ', with the highlights as captions' : '';
    options.onWarning?.(`A replay cannot skip turns, so this one holds turns ${turns}${captions}.`);
  }
  return spanning(selection, options);
}

async function warnOfMissingLetters(
  { recording: { header } }: Selection,
  { onWarning }: ExportOptions,
): Promise<void> {
  const missing = (await import('./lettering.ts')).missingLetters(
    JSON.stringify([header.title, header.captions, header.players.map(({ name }) => name)]),
  );
  if (missing.length === 0) return;
  onWarning?.(
    `No font on this machine has ${quote(missing.join(''), 12)}, so boxes are drawn. Install one, such as Noto.`,
  );
}

/** Fills the file at `path`. The code that draws is loaded only by the formats that need it. */
export async function writeExport(
  replay: Replay,
  format: Format,
  path: string,
  options: ExportJob,
): Promise<void> {
  await loadPlayback(replay.header);
  const selection = select(replay, options, !DRAWN.includes(format));
  if (DRAWN.includes(format) && options.scoreboard !== false) await warnOfMissingLetters(selection, options);
  const published = (whole: Replay): Replay => (options.annex ? whole : withoutAnnex(whole));
  switch (format) {
    case 'jsonl':
      return writeFile(path, toJsonLines(clipped(selection, options)));
    case 'reel':
      return writeFile(path, writeReplay(published(clipped(selection, options))));
    case 'html': {
      const { pageOf } = await import('./html.ts');
      const shown = options.highlights ? selection.recording : spanning(selection, options);
      return writeFile(path, await pageOf(published(shown), selection, options));
    }
    case 'png':
      return (await import('./png.ts')).writePng(selection, path, options);
    case 'gif':
      return writeWithin((await import('./gif/gif.ts')).gifWriter(selection, path), path, options);
    default:
      return writeWithin((await import('./video.ts')).videoWriter(selection, format, path), path, options);
  }
}
