/** The script of an exported HTML file or an arena's report: the element, which plays the replays that the page holds. */

import type { Moment } from '../../engine/game/game.ts';
import type { BotreelPlayer } from '../player/element.ts';
import { placeFor } from '../player/place.ts';
import { configure } from '../player/state.ts';
import { pause, playHighlightsOnly } from '../player/transport.ts';
import { playLinksIn } from './report/match-dialog.ts';

export { BotreelPlayer } from '../player/element.ts';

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
  const { state, playing } = player;
  if (!state || !highlights) return;
  configure(state, { highlights });
  // A link to a moment wins over the highlights.
  if (placeFor(player)) return;
  playHighlightsOnly(state, true);
  if (!playing) pause(state);
}

const script = document.querySelector('botreel-player > script[type="application/json"]');
if (script) void present(script.parentElement as BotreelPlayer, JSON.parse(script.textContent) as PageData);
const dialog = document.querySelector('dialog');
if (dialog) playLinksIn(dialog, decode);
