import { readKeyFrame } from '../../../../formats/codingame/key-frame.ts';
import type { CodinGameReplay } from '../../../../formats/codingame/replay-file.ts';
import { InputError } from '../../../../formats/errors.ts';
import type { Replay } from '../../../../formats/replay/model.ts';
import { turnsPlayed } from '../../../replay/summary.ts';
import { importFromOutputs } from './from-outputs.ts';
import { importFromPictures } from './from-pictures.ts';
import { readPictures } from './pictures.ts';

function drawsAnything({ views }: CodinGameReplay): boolean {
  const first = readKeyFrame(views.find((view) => view.includes('{')) ?? '');
  return first !== undefined && first.created.length + first.modules.length > 0;
}

/** Null if the file shows no sign of being Clash of Bots. */
export async function importClash(file: CodinGameReplay): Promise<Replay | null> {
  if (file.names.length !== 2) return null;
  const { pictures, scores } = readPictures(file.views);
  const draws = drawsAnything(file);
  const speaks = file.speech.map((frames) => frames.some(({ stdout }) => stdout !== null));
  if (file.seed !== null && speaks.some(Boolean)) {
    try {
      const replay = await importFromOutputs(file, file.seed, pictures);
      // A bot that fails at once does so under any rules.
      return replay && draws && pictures.length === 0 && turnsPlayed(replay) === 0 ? null : replay;
    } catch (error) {
      // Older versions of the game spawned differently, and the site withholds the opponent's output.
      if (!(error instanceof InputError) || (pictures.length === 0 && !draws)) throw error;
    }
  }
  return pictures.length > 0 ? importFromPictures(file, pictures, scores) : null;
}
