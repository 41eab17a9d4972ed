import { InputError } from '../../../formats/errors.ts';
import { loadGameOf } from '../../games/registry.ts';
import type { Focus } from '../../replay/focus.ts';
import { type MatchReview, reviewMatch } from '../../analysis/review.ts';
import { aboutFile } from '../files.ts';
import { loadGameFile } from '../game-file.ts';
import { openReplay } from '../open-replay.ts';

export interface ReviewTask {
  file: string;
  focus: Focus;
  gameFile: string | undefined;
}

/** An error loses its class on the way out of a thread, so bad input comes back as a value. */
export type ReviewOutcome = MatchReview | { badInput: string };

let gameLoaded: Promise<unknown> | undefined;

export default async function run({ file, focus, gameFile }: ReviewTask): Promise<ReviewOutcome> {
  try {
    if (gameFile) await (gameLoaded ??= loadGameFile(gameFile));
    const match = await openReplay(file);
    const game = await loadGameOf(match);
    return aboutFile(file, () => reviewMatch(game, match, focus));
  } catch (error) {
    if (error instanceof InputError) return { badInput: error.message };
    throw error;
  }
}
