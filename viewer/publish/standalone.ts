/** The script of an exported HTML file or an arena's report: the element, which plays the replays that the page holds. */

import type { Moment } from '../../engine/game/game.ts';
import type { BotreelPlayer } from '../player/define.ts';
import { placeFor } from '../player/links.ts';
import { playLinksIn } from './report/match-dialog.ts';

export { BotreelPlayer } from '../player/define.ts';

export interface PageData {
  /** The `.reel` file in base64. */
  reel: string;
  /** The highlights to play, in place of the whole replay. */
  highlights?: Moment[];
}

function decode(base64: string): Uint8Array {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

async function present(player: BotreelPlayer, { reel, highlights }: PageData): Promise<void> {
  await player.load(decode(reel));
  player.focus();
  const { session } = player;
  if (!session || !highlights) return;
  const { playing } = session;
  session.replay.highlights = highlights;
  // A link to a moment wins over the highlights.
  if (placeFor(player)) return session.requestUpdate();
  session.playChaptersOnly(true);
  if (!playing) session.transport.pause();
}

const script = document.querySelector('botreel-player > script[type="application/json"]');
if (script) void present(script.parentElement as BotreelPlayer, JSON.parse(script.textContent) as PageData);
const dialog = document.querySelector('dialog');
if (dialog) playLinksIn(dialog, decode);
